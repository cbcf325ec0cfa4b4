#!/usr/bin/env python3
"""Runs Footnote from a checkout. It needs only Python 3.11 or later, and makes `.venv` by itself.

python3 dev.py run             the bot: in Slack if SLACK_BOT_TOKEN is set, or else a chat about invented companies
python3 dev.py test [ARGS]     the tests and every static check; with ARGS, only pytest with those
python3 dev.py footnote ARGS   any `footnote` command
python3 dev.py install         only the set-up, with the tools for testing

`run` and `footnote` read the checkout's `.env` from any folder. The environment wins over it.
"""

import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
# A process to each core, and each file in one process, since its tests share libraries and servers.
PYTEST = ["pytest", "--numprocesses=auto", "--maxprocesses=8", "--dist=loadfile"]
CHECKS = (["ruff", "check", "."], ["ruff", "format", "--check", "."], ["lint-imports"], ["mypy"], PYTEST)
PRINT_SETTINGS = """
import json, os, sys
from footnote.env_file import load_env_file
load_env_file(sys.argv[1])
print(json.dumps(dict(os.environ)))
"""


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036  This script is what an older Python meets first.
        return f"Footnote needs Python 3.11 or later, and this is {sys.version.split()[0]}."
    command, rest = arguments[:1], arguments[1:]
    if command == ["run"]:
        install()
        settings = read_settings()
        return footnote([*(["serve"] if settings.get("SLACK_BOT_TOKEN") else ["chat", "--sample"]), *rest], settings)
    if command == ["footnote"]:
        install()
        return footnote(rest, read_settings())
    if command == ["test"]:
        install("[test]")
        return run_checks([["pytest", *rest]] if rest else CHECKS)
    if command == ["install"]:
        return install("[test]")
    print(__doc__)
    return 0 if command in (["-h"], ["--help"]) else 2


def install(extras=""):
    """Make the environment, unless it was made for this very `pyproject.toml` in this very folder."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / "installed"
    if stamp.exists() and stamp.read_text() in (wanted + extras, wanted + "[test]"):
        return
    print(f"Installing into {VENV}. The first time takes a few minutes.", file=sys.stderr)
    if not shutil.which("pip", path=PROGRAMS) and subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit("Python could not make an environment. On Debian and Ubuntu, install python3-venv.")
    pip = [PROGRAMS / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed. Mend what pip reports above, and run this again.")
    stamp.write_text(wanted + extras)


def read_settings():
    """The environment with the checkout's `.env`, as the installed Footnote reads it."""
    asked = subprocess.run([PROGRAMS / "python", "-c", PRINT_SETTINGS, ROOT], stdout=subprocess.PIPE)
    return sys.exit(asked.returncode) if asked.returncode else json.loads(asked.stdout)


def footnote(arguments, settings):
    command = [str(PROGRAMS / "footnote"), *arguments]
    if os.name != "nt":
        os.execve(command[0], command, settings)  # So that signals reach the bot itself.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command, env=settings)


def run_checks(checks):
    """Run them all, so that one run shows everything that is wrong."""
    failed = []
    for program, *arguments in checks:
        name = " ".join([program, *arguments])
        print(f"== {name}", flush=True)
        if subprocess.call([PROGRAMS / program, *arguments], cwd=ROOT):
            failed.append(name)
    return f"Failed: {'; '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
