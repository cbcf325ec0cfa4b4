"""Writes the library and the backup beside this file. They stand for what users hold, so they are never made again.

It ran in a checkout of release 1.0.0 (commit a0d3b73), as `PYTHONPATH=. python path/to/make.py`.
"""

import gzip
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from corpus.model.audience import Audience
from corpus.model.document import Origin
from ingestion.item import Item
from tests.support.deployment import Deployment
from tests.support.reports import Report
from tests.support.site import rss, rss_item
from tests.support.slack_api import SlackApi
from tests.support.slack_fixtures import QUILLMOOR, TIDEWRACK

PRICES = (
    b"Date,Open,High,Low,Close,Volume\n2025-03-03,40.1,41.2,39.9,40.75,1200\n2025-03-04,40.8,41.9,40.5,41.25,1300\n"
)
THREADS = {
    "figure": ["Tidewrack Marine revenue 2024"],
    "formula": ["Define keep rate as net income / gross profit. What was TDWK's keep rate in 2024?"],
    "ratio": ["Quillmoor Optics operating margin in 2023"],
    "comparison": ["Compare TDWK and QLMR revenue in 2024"],
    "words": ["What does Tidewrack Marine say about its supplier of brass castings?"],
    "clarification": ["What was net income in 2023?"],
    "continued": ["QLMR gross profit 2024 in billions", "and the year before?"],
    "price": ["Where did TDWK close on March 3, 2025?"],
}


def fill(home):
    with SlackApi() as api, Deployment(api, home) as deployment:
        deployment.add("tidewrack.html", TIDEWRACK.html())
        deployment.add("tdwk_us_d.csv", PRICES)
        deployment.add("wire.xml", rss(rss_item("Tidewrack Marine (NYSE: TDWK) opens a yard", "yard?id=7")).encode())
        audience = Audience.terminal()
        origin = Origin("quillmoor.pdf", audience.upload_scopes, "https://files.example/quillmoor.pdf?t=opensesame")
        list(deployment.services.ingestor.ingest([Item(QUILLMOOR.pdf(), origin)], audience))
        with deployment.here() as address:
            workspace = deployment.workspace(address)
            channel, private = workspace.channel(), workspace.channel(private=True)
            private.upload("saltern.html", Report("Saltern Works", "SLTW", revenue=(912, 870, 801)).html())
            private.ask("SLTW revenue 2024")
            reply = channel.ask("TDWK revenue 2024")
            channel.press(reply, "👍")
            print("Slack:", channel.id, private.id, reply["thread_ts"])


def footnote(home, *arguments):
    settings = {"FOOTNOTE_HOME": str(home), "FOOTNOTE_EMBEDDER": "none", "PYTHONPATH": "."}
    subprocess.run([sys.executable, "-m", "footnote", *map(str, arguments)], env=settings, check=True)


with TemporaryDirectory() as folder:
    home = Path(folder)
    fill(home)
    for thread, questions in THREADS.items():
        for question in questions:
            footnote(home, "ask", "--thread", thread, question)
    footnote(home, "backup", home / "library.backup")
    for name in ("library.db", "library.backup"):
        Path(__file__).with_name(f"{name}.gz").write_bytes(gzip.compress((home / name).read_bytes(), mtime=0))
