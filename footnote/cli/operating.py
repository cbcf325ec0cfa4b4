"""The operator's commands: running the bot, and looking after its library."""

from __future__ import annotations

import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from corpus.model.errors import DamageError, FootnoteError
from footnote.cli.terminal import count, open_services, read_day, say, show

if TYPE_CHECKING:
    from footnote.wiring import Services

app = typer.Typer()

_log = logging.getLogger(__name__)

BackupFile = Annotated[Path, typer.Argument(metavar="FILE", dir_okay=False, show_default=False)]


@app.command()
def serve(
    worker: Annotated[bool, typer.Option(help="Run a worker too.")] = True,
) -> None:
    """Run the Slack app."""
    from footnote import serve as serving

    with _unattended(answers=False) as services:
        serving.serve(services, worker=worker)


@app.command()
def worker() -> None:
    """Answer and ingest from the job queue. Any number may run."""
    from footnote.serve import work

    with _unattended(answers=True) as services:
        work(services)


@app.command()
def migrate() -> None:
    """Create the database's tables, or bring them up to this release."""
    from corpus.store.migrations import revisions

    with open_services() as services:
        database = services.library.engine.dialect.name  # Opening a library migrates it.
    say(f"The {database} database is at schema {revisions()[-1]}.")


@app.command()
def backup(file: BackupFile) -> None:
    """Write the whole library to one file, private uploads included."""
    from corpus.store import backup as backups

    with open_services() as services:
        say(f"Backed up {count(backups.backup(services.library, file), 'document')} to {file}.")
        _fail_if_damaged(services)


@app.command()
def restore(file: BackupFile) -> None:
    """Fill an empty library, on SQLite or Postgres, from a backup."""
    from corpus.store import backup as backups

    with open_services() as services:
        say(f"Restored {count(backups.restore(services.library, file), 'document')}.")
        _fail_if_damaged(services)


@app.command()
def doctor() -> None:
    """Check each setting and service, and say how to mend it."""
    from footnote.doctor import Verdict, examine

    healthy = True
    with open_services() as services:
        for finding in examine(services):
            show(f"{finding.verdict:4}  {finding.subject:13} {finding.detail}")
            healthy &= finding.verdict is not Verdict.FAIL
    raise typer.Exit(0 if healthy else 1)


@app.command()
def manifest(
    url: Annotated[
        str | None, typer.Option(help="The bot's public address, for HTTP mode. Omit it for Socket Mode.")
    ] = None,
    agent: Annotated[bool, typer.Option("--agent", help="Add Slack's assistant pane, with suggested prompts.")] = False,
) -> None:
    """Print the app manifest to paste into Slack."""
    from bot import manifest as manifests

    show(json.dumps(manifests.manifest(url, agent=agent), indent=2))


@app.command()
def export(
    since: Annotated[str | None, typer.Option(metavar="DATE", help="Only from this day on (YYYY-MM-DD).")] = None,
    training: Annotated[
        bool, typer.Option("--training", help="Only the questions that were voted down, as examples for training/.")
    ] = False,
) -> None:
    """Print the answers given in Slack as JSON lines, for review."""
    from corpus.store.answers import AnswerLog

    first_day = read_day(since) if since else None
    with open_services() as services:
        records = AnswerLog(services.library.engine).export(first_day)
        for line in _as_examples(records, services) if training else map(json.dumps, records):
            show(line)


def _as_examples(records: Iterable[dict[str, Any]], services: Services) -> Iterator[str]:
    """Each question as it is read today, to be corrected, under a comment on what was wanted."""
    from corpus.model.audience import Audience
    from pipelines.language.marking import as_example
    from pipelines.language.tagger import trained_tagger

    catalog = services.library.catalog(Audience.maintenance())
    for record in records:
        if against := [vote for vote in record["feedback"] if not vote["helpful"]]:
            wanted = "; ".join(filter(None, (vote["wanted"] for vote in against))) or "not said"
            yield " ".join(f"# Answer {record['id']} was {record['answer']['status']}. Wanted: {wanted}".split())
            yield as_example(trained_tagger().tag(record["question"], catalog))


def _fail_if_damaged(services: Services) -> None:
    if faults := dict.fromkeys(map(str, services.library.damage())):
        raise DamageError("\n".join(["The copy was made, but part of what it holds is damaged.", *faults]))


@contextmanager
def _unattended(*, answers: bool) -> Iterator[Services]:
    with open_services(structured_logs=True) as services:
        if answers and (notice := services.model_notice()):
            _log.warning(notice)
        try:
            yield services
        except FootnoteError as error:
            _log.error("%s", error)
            raise typer.Exit(1) from None
        except Exception:  # A traceback would quote the exception, which may quote a document.
            _log.exception("Stopped by a fault in Footnote")
            raise typer.Exit(1) from None
