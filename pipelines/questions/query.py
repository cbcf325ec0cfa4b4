"""A question taken apart, before the thread or the library has had its say."""

from dataclasses import dataclass

from corpus.model.document import Form
from corpus.model.fact import Basis, Statement
from corpus.text.when import When
from pipelines.plan import Vintage


@dataclass(frozen=True, slots=True)
class Query:
    """The parts of a question. A thread stores its last one as JSON, so a field keeps its name and meaning."""

    question: str = ""
    subject: str = ""
    """What is left once the other parts are taken out."""
    companies: tuple[str, ...] = ()
    """The keys of those that are held."""
    unheld: tuple[str, ...] = ()
    periods: tuple[When, ...] = ()
    own_periods: tuple[tuple[str, When], ...] = ()
    is_range: bool = False
    """The periods are the two ends of a range."""
    definitions: tuple[tuple[str, str], ...] = ()
    """Periods in a formula are written '@4', for four quarters before the period asked about."""
    forms: tuple[Form, ...] = ()
    document_period: When | None = None
    amendment: bool = False
    statements: tuple[Statement, ...] = ()
    speakers: tuple[str, ...] = ()
    spoken: bool = False
    """It asks what was said."""
    bases: tuple[Basis, ...] = ()
    vintage: Vintage = Vintage.STANDARD
    forward: bool = False
    now: bool = False
    scale: int | None = None
    decimals: int | None = None
    currency: str | None = None
    percent: bool = False
    deep: bool = False
    closing: bool = False
    """Closing balances are to stand where a formula has averages."""
    inputs: tuple[str, ...] = ()
    """The metrics that it says to use."""
    mentioned: tuple[str, ...] = ()
    """The proper nouns of its frame, any of which may be the segment meant."""
