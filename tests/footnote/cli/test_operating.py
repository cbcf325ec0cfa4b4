import json
import os
import subprocess
import sys
from importlib.metadata import version
from unittest import mock

import pytest

from tests.support.edgar import EdgarStandIn
from tests.support.site import Site, reply


def verdicts(run):
    return {line[6:20].strip(): line[:4].strip() for line in run.out.splitlines()}


def test_help_loads_no_large_library_and_turns_telemetry_off_first():
    script = """if True:
        import os, sys
        from footnote.cli import app
        app(["--help"], standalone_mode=False)
        print(os.environ["HAYSTACK_TELEMETRY_ENABLED"], *sys.modules, file=sys.stderr)"""
    telemetry, *modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr.split()
    assert telemetry == "False"
    assert {"haystack", "sqlalchemy", "pydantic", "httpx", "numpy", "slack_sdk"}.isdisjoint(modules)


def test_version(footnote):
    assert footnote("--version").out == f"footnote {version('footnote')}\n"


def test_a_bad_setting_is_one_line_and_no_traceback(footnote):
    run = footnote("migrate", PORT="eighty")
    assert (run.status, run.err.count("\n")) == (1, 1)
    assert run.err.startswith("Error: PORT")


def test_the_manifest_follows_the_mode(footnote):
    modes = [json.loads(footnote("manifest", *url).out)["settings"] for url in ([], ["--url", "https://bot.example"])]
    assert [settings["socket_mode_enabled"] for settings in modes] == [True, False]


def test_a_new_library_migrates_and_has_nothing_to_export(footnote):
    assert footnote("migrate").status == 0
    run = footnote("export", "--since", "2025-01-01")
    assert (run.status, run.out) == (0, "")


def test_doctor_passes_a_bare_installation_and_spots_a_misspelt_setting(footnote):
    run = footnote("doctor", FOOTNOTE_MODLE="mistral")
    assert run.status == 0
    assert [verdicts(run)[subject] for subject in ("database", "model", "slack", "edgar")] == [
        "ok",
        "off",
        "off",
        "off",
    ]
    assert "Did you mean FOOTNOTE_MODEL?" in run.out


@pytest.fixture
def doctor(footnote):
    """Runs `doctor` with every service set up, and working unless its page is changed."""
    pages = {
        "/api/tags": {"models": [{"model": "mistral:latest"}]},
        "/auth.test": {"ok": True, "user": "footnote", "team": "Desk"},
        "/apps.connections.open": {"ok": True},
        "/search": {"results": []},
    }

    def run(changed_pages, **changed_settings):
        with EdgarStandIn() as edgar, Site(pages | changed_pages) as site:
            addresses = dict.fromkeys(["OLLAMA_HOST", "SLACK_API_URL", "TAVILY_API_URL"], site.url)
            keys = {"SLACK_BOT_TOKEN": "xoxb-test", "SLACK_APP_TOKEN": "xapp-test", "TAVILY_API_KEY": "tvly-test"}
            return footnote("doctor", **addresses | keys | edgar.environment | changed_settings)

    return run


def test_doctor_passes_services_that_work(doctor):
    run = doctor({})
    assert run.status == 0
    assert {verdicts(run)[subject] for subject in ("model", "slack", "edgar", "news search")} == {"ok"}


@pytest.mark.parametrize(
    ("pages", "settings", "subject", "remedy"),
    [
        ({}, {"FOOTNOTE_MODEL": "other"}, "model", "ollama pull other"),
        ({"/auth.test": {"ok": False, "error": "invalid_auth"}}, {}, "slack", "SLACK_BOT_TOKEN (invalid_auth)"),
        ({"/apps.connections.open": reply("<html>", 404)}, {}, "slack", "SLACK_APP_TOKEN"),
        ({"/auth.test": reply({"ok": True}, x_oauth_scopes="chat:write")}, {}, "slack", "files:read"),
        ({}, {"SLACK_APP_TOKEN": ""}, "slack", "SLACK_SIGNING_SECRET"),
        ({}, {"EDGAR_IDENTITY": "Pat"}, "edgar", "EDGAR_IDENTITY"),
        ({"/search": reply("", 401)}, {}, "news search", "TAVILY_API_KEY"),
    ],
)
def test_doctor_names_the_one_thing_to_mend(doctor, pages, settings, subject, remedy):
    run = doctor(pages, **settings)
    assert run.status == 1
    assert [name for name, verdict in verdicts(run).items() if verdict == "FAIL"] == [subject]
    assert remedy in run.out
    assert "-test" not in run.out + run.err


@pytest.mark.parametrize(("encoding", "said"), [("utf-8", "Error: PORT"), ("utf-16", "save it as UTF-8")])
def test_the_command_reads_the_env_file_of_its_folder(footnote, tmp_path, monkeypatch, encoding, said):
    (tmp_path / ".env").write_text("PORT=eighty\n", encoding=encoding)
    monkeypatch.chdir(tmp_path)
    with mock.patch.dict(os.environ):
        assert said in footnote("migrate", PYTHON_DOTENV_DISABLED="0").err
