import json
import os
import subprocess
import sys
from importlib.metadata import version
from unittest import mock

import pytest

from bot.manifest import SCOPES
from tests.support.edgar import EdgarStandIn
from tests.support.servers import free_ports
from tests.support.site import Site, hang, reply
from tests.support.slack_api import APP_TOKEN, BOT_TOKEN, SlackApi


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
def slack():
    with SlackApi() as api:
        yield api


@pytest.fixture
def doctor(footnote, slack):
    """Runs `doctor` with every service set up, and working unless its page is changed."""
    pages = {
        "/api/tags": {"models": [{"model": "mistral:latest"}]},
        "/api/chat": {
            "model": "mistral",
            "message": {"role": "assistant", "content": "{}"},
            "done": True,
            "done_reason": "stop",
            "prompt_eval_count": 10,
            "eval_count": 10,
        },
        "/search": {"results": []},
    }

    def run(changed_pages, **changed_settings):
        with EdgarStandIn() as edgar, Site(pages | changed_pages) as site:
            addresses = {"OLLAMA_HOST": site.url, "TAVILY_API_URL": site.url, "SLACK_API_URL": slack.url}
            keys = {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_APP_TOKEN": APP_TOKEN, "TAVILY_API_KEY": "tvly-test"}
            return footnote("doctor", **addresses | keys | edgar.environment | changed_settings)

    return run


def assert_one_fault(run, subject, remedy):
    assert run.status == 1
    assert [name for name, verdict in verdicts(run).items() if verdict == "FAIL"] == [subject]
    assert remedy in run.out
    assert "-test" not in run.out + run.err


def test_doctor_passes_services_that_work(doctor, slack):
    run = doctor({})
    assert run.status == 0
    assert {verdicts(run)[subject] for subject in ("model", "slack", "edgar", "news search")} == {"ok"}
    assert (len(slack.sockets), slack.messages) == (1, [])


@pytest.mark.parametrize(
    ("pages", "settings", "subject", "remedy"),
    [
        ({}, {"FOOTNOTE_MODEL": "other"}, "model", "ollama pull other"),
        ({}, {"SLACK_BOT_TOKEN": "xoxb-test"}, "slack", "SLACK_BOT_TOKEN (invalid_auth)"),
        ({}, {"SLACK_APP_TOKEN": "xapp-test"}, "slack", "SLACK_APP_TOKEN (invalid_auth)"),
        ({}, {"SLACK_APP_TOKEN": ""}, "slack", "SLACK_SIGNING_SECRET"),
        ({}, {"EDGAR_IDENTITY": "Pat"}, "edgar", "EDGAR_IDENTITY"),
        ({"/search": reply("", 401)}, {}, "news search", "TAVILY_API_KEY"),
    ],
)
def test_doctor_names_the_one_thing_to_mend(doctor, pages, settings, subject, remedy):
    over_http = {} if subject == "slack" else {"SLACK_APP_TOKEN": "", "SLACK_SIGNING_SECRET": "test"}
    assert_one_fault(doctor(pages, **over_http | settings), subject, remedy)


@pytest.mark.parametrize(
    ("state", "value", "remedy"),
    [
        ("scopes", set(SCOPES) - {"files:read"}, "lacks the scopes files:read."),
        ("greeting", {"type": "disconnect", "reason": "link_disabled"}, "Turn on Socket Mode"),
        ("greeting", {"type": "hello", "connection_info": {"app_id": "A0OTHER"}}, "different apps"),
    ],
)
def test_doctor_proves_each_scope_and_the_socket(doctor, slack, state, value, remedy):
    setattr(slack, state, value)
    assert_one_fault(doctor({}), "slack", remedy)


def test_doctor_warns_of_a_model_that_is_listed_and_too_slow(doctor):
    run = doctor({"/api/chat": hang}, FOOTNOTE_MODEL_DEADLINE=0.5, SLACK_APP_TOKEN="", SLACK_SIGNING_SECRET="test")
    assert (run.status, verdicts(run)["model"], "FOOTNOTE_MODEL_DEADLINE" in run.out) == (0, "warn", True)


def test_doctor_notices_a_socket_that_is_granted_and_does_not_open(doctor, slack):
    slack.origin = f"http://127.0.0.1:{free_ports(1)[0]}"
    assert_one_fault(doctor({}), "slack", "socket does not open")


def test_doctor_names_the_app_token_when_something_else_answers_for_slack(doctor, slack):
    slack.fail("apps.connections.open", status=404, error="<html>")
    assert_one_fault(doctor({}), "slack", "SLACK_APP_TOKEN (http_404)")


@pytest.mark.parametrize(("encoding", "said"), [("utf-8", "Error: PORT"), ("utf-16", "save it as UTF-8")])
def test_the_command_reads_the_env_file_of_its_folder(footnote, tmp_path, monkeypatch, encoding, said):
    (tmp_path / ".env").write_text("PORT=eighty\n", encoding=encoding)
    monkeypatch.chdir(tmp_path)
    with mock.patch.dict(os.environ):
        assert said in footnote("migrate", PYTHON_DOTENV_DISABLED="0").err
