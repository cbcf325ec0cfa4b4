"""Where to look for an answer, and how hard."""

from corpus.model.answer import Mode
from corpus.model.document import Source
from pipelines.plan import Shape
from pipelines.question.ask import Ask, Kind

_IN_FILINGS = (Kind.STATEMENT, Kind.TABLE, Kind.RISK_CHANGES)
_ONE_LOOKUP = (Kind.FIGURE, Kind.GUIDANCE, Kind.MARKET, Kind.STATEMENT)


def sources_of(ask: Ask) -> tuple[tuple[Source, ...], str]:
    """The sources to search, likeliest first, and why."""
    news = (Source.NEWS,) if ask.kind is Kind.NEWS or ask.news else ()
    if ask.kind is Kind.MARKET and not ask.forms:
        return (Source.MARKET,), "prices and economic series are market data"
    if ask.kind is Kind.NEWS and not ask.forms:
        return news, "recent events are in the news"
    if ask.forms or news:
        sources = tuple(dict.fromkeys(form.source for form in ask.forms)) or (Source.FILINGS,)
        return (*sources, *news), "the question names where to look"
    if ask.speakers or ask.kind is Kind.ANALYSTS:
        return (Source.TRANSCRIPTS,), "what a person said is in the calls"
    if ask.kind is Kind.GUIDANCE or ask.spoken:
        return (
            Source.TRANSCRIPTS,
            Source.FILINGS,
        ), "commentary and guidance are in the calls, then releases and filings"
    if ask.kind in _IN_FILINGS:
        return (Source.FILINGS,), "statements, notes and risks are in the filings"
    return (Source.FILINGS, Source.TRANSCRIPTS), "an answer comes from the most authoritative document that has it"


def mode_of(ask: Ask, shape: Shape) -> Mode:
    if ask.deep:
        return Mode.DEEP
    if ask.kind is Kind.BRIEF or len(ask.companies) > 1:
        return Mode.DETAILED
    return Mode.DIRECT if ask.kind in _ONE_LOOKUP and shape is Shape.VALUES else Mode.STANDARD
