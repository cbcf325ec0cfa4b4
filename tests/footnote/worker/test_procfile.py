"""The Procfile under a real runner, on a Postgres that allows as few connections as a small hosted plan."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import pytest
from sqlalchemy import create_engine

from corpus.store.database import database_location
from tests.support.deployment import ROOT
from tests.support.servers import LOOPBACK, free_ports
from tests.support.slack_api import BOT_TOKEN, SIGNING_SECRET
from tests.support.slack_fixtures import TIDEWRACK
from tests.support.workspace import Workspace, request, seen, send_signed, until

ALLOWED_CONNECTIONS = 16  # Two processes' worth. A plan of 20 then has room for a command.


@pytest.fixture
def small_plan(postgres_url):
    """The URL of a database whose owner is refused any more connections."""
    url, role = database_location(Path(), postgres_url), f"footnote_{uuid4().hex}"
    engine = create_engine(url, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE ROLE {role} LOGIN PASSWORD 'test' CONNECTION LIMIT {ALLOWED_CONNECTIONS}")
        connection.exec_driver_sql(f"ALTER DATABASE {url.database} OWNER TO {role}")
        yield url.set(drivername="postgres", username=role, password="test").render_as_string(hide_password=False)
        connection.exec_driver_sql(f"REASSIGN OWNED BY {role} TO CURRENT_USER")
        connection.exec_driver_sql(f"DROP ROLE {role}")
    engine.dispose()


@contextmanager
def honcho(log, settings, *processes):
    programs = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))
    command = [sys.executable, "-m", "honcho", "--procfile", ROOT / "Procfile", "start", *processes]
    environment = os.environ | settings | {"PATH": programs}
    with (
        log.open("w") as output,
        subprocess.Popen(command, env=environment, cwd=log.parent, stdout=output, stderr=output) as runner,
    ):
        try:
            yield runner
        finally:
            runner.send_signal(signal.SIGTERM)


def test_the_procfile_starts_and_answers_a_burst_within_a_small_plan(api, small_plan, tmp_path):
    (port,), log = free_ports(1), tmp_path / "log"
    origin = f"http://{LOOPBACK}:{port}"
    settings = {
        "DATABASE_URL": small_plan,
        "FOOTNOTE_EMBEDDER": "none",
        "FOOTNOTE_HOME": str(tmp_path),
        "FOOTNOTE_LISTEN_HOST": LOOPBACK,
        "PORT": str(port),
        "SLACK_API_URL": api.url,
        "SLACK_BOT_TOKEN": BOT_TOKEN,
        "SLACK_SIGNING_SECRET": SIGNING_SECRET,
    }
    with honcho(log, settings, "release") as release:
        assert release.wait() == 0, log.read_text()

    with honcho(log, settings, "web", "worker") as runner:

        def is_healthy():
            assert runner.poll() is None, log.read_text()
            with suppress(OSError):
                return request(f"{origin}/healthz")[0] == 200

        def send(post):
            return send_signed(origin, "events_api", channel.events(post)[0])

        until(is_healthy, "both processes")
        workspace = Workspace(api, None, None)
        channel = workspace.channel()
        assert send(channel.write("@Footnote", files=[workspace.file("tidewrack.html", TIDEWRACK.html())])) == 200
        until(lambda: any("10-K, FY2024" in seen(reply) for reply in channel.replies()), "the upload")
        posts = [channel.write("@Footnote TDWK revenue 2024") for _ in range(40)]
        with ThreadPoolExecutor(20) as pool:
            assert set(pool.map(send, posts)) == {200}
        until(lambda: all(channel.replies(post["ts"]) for post in posts), "the answers")
        until(lambda: all("$4,812 million" in seen(channel.replies(post["ts"])[0]) for post in posts), "the figures")
    troubles = [line for line in log.read_text().splitlines() if "WARNING" in line or "ERROR" in line]
    assert [line for line in troubles if "No language model" not in line] == []
