"""Three invented companies' reports, releases, call and prices, for trying Footnote before anything has been added."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from corpus.model.audience import Audience
from corpus.model.document import Origin
from corpus.model.errors import ServiceError
from footnote.settings import Settings
from footnote.wiring import Services
from ingestion.item import Item, Status

FILING = Path(__file__).with_name("gullwhistle-10-k.html")
QUESTIONS = (
    "What were Gullwhistle's net sales in fiscal 2025?",
    "Recap Gullwhistle's Q4 FY2025",
    "Comp sheet for Gullwhistle, Brindlewick and Fennowick",
    "Gullwhistle EV/EBITDA",
    "Which companies have an operating margin above 10%?",
    "Who mentions tariffs?",
    "Export Gullwhistle's model",
)


@contextmanager
def sample_services(settings: Settings) -> Iterator[Services]:
    """A temporary library that holds the sample alone. The user's own is never opened."""
    with TemporaryDirectory(prefix="footnote-sample-") as home:
        apart = settings.model_copy(update={"footnote_home": Path(home), "database_url": None, "weaviate_url": None})
        with Services(apart) as services:
            audience = Audience.terminal()
            paths = sorted(path for path in FILING.parent.iterdir() if path.suffix in (".html", ".txt", ".csv"))
            items = (Item(path.read_bytes(), Origin(path.name, audience.upload_scopes)) for path in paths)
            for outcome in services.ingestor.ingest(items, audience):
                if outcome.status is Status.FAILED:
                    raise ServiceError(f"The sample's {outcome.name} could not be read. {outcome.message}")
            services.library.embed_pending()
            yield services
