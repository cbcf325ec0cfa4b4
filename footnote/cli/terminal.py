"""What the commands share. Results go to standard output, and all else to standard error."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from typing import TYPE_CHECKING, TextIO

from corpus.model.dates import first_date
from corpus.model.errors import InputError

if TYPE_CHECKING:
    from footnote.settings import Settings
    from footnote.wiring import Services

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

ShowProgress = Callable[[str, float, float | None], None]
"""Takes what is being done, how much of it is, and how much there is in all (None when unknown)."""


def show(text: str) -> None:
    print(_printable(text, sys.stdout), flush=True)


def say(text: str) -> None:
    print(_printable(text, sys.stderr), file=sys.stderr, flush=True)


def _printable(text: str, stream: TextIO) -> str:
    """A document's text must neither steer the terminal nor stop one that lacks its characters."""
    encoding = stream.encoding or "utf-8"  # The progress bar's stand-in for standard error has none.
    return _CONTROL_CHARACTERS.sub("", text).encode(encoding, "replace").decode(encoding)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def read_day(text: object) -> date:
    """A day, in a spelling that can be read only one way."""
    if isinstance(text, str) and "/" not in text and (day := first_date(re.sub(r"(?<=\d)T", " ", text))):
        return day
    raise InputError(f"{text!r} is not a date. Write it as YYYY-MM-DD.")


def load_settings(*, structured_logs: bool = False) -> Settings:
    """Read the settings and set up logging. `structured_logs` is for the processes that run unattended."""
    from footnote.env_file import load_env_file
    from footnote.logs import configure_logging
    from footnote.settings import Settings

    load_env_file()
    settings = Settings.load()
    configure_logging(settings, structured=structured_logs)
    return settings


def open_services(*, structured_logs: bool = False) -> Services:
    from footnote.wiring import Services

    return Services(load_settings(structured_logs=structured_logs))


@contextmanager
def progress_bar() -> Iterator[ShowProgress]:
    """A bar that is drawn only on a terminal, and vanishes when done."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    console = Console(stderr=True)
    columns = BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda doing, done, total: bar.update(task, description=doing, completed=done, total=total)
