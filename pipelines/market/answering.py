"""Answering a question about a price or an economic series."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from corpus.model.answer import Answer, Chart, Citation, Figure, FigureKind, Line, Status, Style, Table
from corpus.model.dates import add_months, long_date
from corpus.model.display import show_amount
from corpus.model.fact import Fact
from corpus.store.library import Library
from pipelines.market.asking import Ask, find_series, read_ask
from pipelines.market.series import Operation, Result, Series
from pipelines.market.spans import DAY, Span, spans_asked
from pipelines.plan import Plan
from pipelines.reply.builder import Reply, plain

_MOST_LEADS = 4  # More figures than this read better as a table.
_CENTS = 2
_HOW_TO_ADD = "Add a CSV of it from Yahoo Finance, Stooq or FRED."
_SPLITS = "Prices are as in the file, and its vendor may have adjusted them for later splits."
_DIVIDENDS = (
    "The vendor has adjusted these prices for later dividends and splits, so they can differ from those quoted on "
    "the day, and a change in them includes dividends."
)
_UNSAID = "Prices are as in the file, which does not say whether they are adjusted for later dividends and splits."
_COLUMN_NAMES = {
    "Open": "opening price", "High": "high", "Low": "low", "Close": "closing price",
    "Adj Close": "adjusted closing price", "Volume": "trading volume",
}  # fmt: skip


def answer_market(plan: Plan, library: Library) -> Answer:
    """Every figure asked for, or a `not_found` that says which dates are held."""
    subjects = find_series(plan, library, Operation.VALUE)
    if not subjects or not all(subjects):
        return plain(
            Status.NOT_FOUND,
            f"The library has no market data for that as of {long_date(plan.request.as_of)}.",
            _HOW_TO_ADD,
        )
    ask = read_ask(plan, [each for subject in subjects for each in subject])
    if ask.unknown:
        return plain(
            Status.NOT_FOUND,
            f"The market data held does not give “{' '.join(ask.unknown)}”.",
            "I can give a value on a date, or the high, low, average or change over a period.",
        )
    found: list[tuple[Series, Result, Span]] = []
    for operation in ask.operations:
        for fallback, candidates in zip(subjects, find_series(plan, library, operation), strict=True):
            tried = (list(_results(each, operation, ask, plan)) for each in candidates)
            results = next((each for each in tried if all(result for _, result, _ in each)), None)
            if results is None:
                held = fallback[0]
                return plain(
                    Status.NOT_FOUND,
                    f"The library's data for {held.name} does not cover that.",
                    f"It runs from {long_date(held.held.first)} to {long_date(held.held.last)}. {_HOW_TO_ADD}",
                )
            found += ((series, result, span) for series, result, span in results if result)
    return _answer(found)


def _results(
    series: Series, operation: Operation, ask: Ask, plan: Plan
) -> Iterator[tuple[Series, Result | None, Span]]:
    held, today = series.held, plan.request.as_of
    spans = spans_asked(plan, series.company, held) or [Span.of(series.facts[-1].period)]
    # A period still under way is taken up to the last observation, provided that the file is up to date.
    current = (today - held.last).days <= 31 * series.facts[-1].period.months + 4
    spans = [replace(s, last=held.last) if current and s.first <= held.last < today <= s.last else s for s in spans]
    between = {"from", "between", "since"} & set(plan.question.lower().split()) and operation is not Operation.VALUE
    if between and operation is Operation.CHANGE and not ask.yearly and len(spans) > 1:
        yield series, series.change(spans[0], spans[-1]), Span(spans[0].last, spans[-1].last)
        return
    for span in [Span(spans[0].first, spans[-1].last)] if between and not ask.yearly else spans:
        yield series, _result(series, operation, span, yearly=ask.yearly), span


def _result(series: Series, operation: Operation, span: Span, *, yearly: bool) -> Result | None:
    if operation is Operation.CHANGE:
        before = add_months(span.last, -12) if yearly else span.first - DAY
        return series.change(Span(before, before), span)
    last = series.at(span)
    within_one = last is not None and last.span.first <= span.first
    if within_one or span.first == span.last:
        return last
    if operation is Operation.VALUE:
        is_close = series.is_price and series.facts[0].label.endswith("Close")
        return last if is_close or span.closing else series.over(span, Operation.AVERAGE)
    return series.over(span, operation)


def _answer(found: Sequence[tuple[Series, Result, Span]]) -> Answer:
    reply = Reply()
    for series, result, asked in found:
        rows = [Citation(series.document, fact.quote, fact=fact) for fact in (result.facts[0], result.facts[-1])]
        figure = _figure(series, result)
        reply.give(figure, rows)
        reply.say(f"{figure.label}: {figure.shown}", Style.LEAD, rows)
        reply.say(_detail(result, asked))
    answer = reply.answer()
    answer = _tabulated(answer) if len(answer.figures) > _MOST_LEADS else answer
    adjustments = dict.fromkeys(Line(_adjustment(series)) for series, _, _ in found if series.company)
    return replace(answer, lines=(*answer.lines, *adjustments))


def _adjustment(series: Series) -> str:
    if series.is_adjusted:
        return _DIVIDENDS
    return _SPLITS if series.has_adjusted_column or series.facts[0].label == "Volume" else _UNSAID


def _figure(series: Series, result: Result) -> Figure:
    fact, operation = result.facts[0], result.operation
    column = _COLUMN_NAMES.get(fact.label, "") if series.is_price else ""
    adjusted = "adjusted " if series.is_adjusted and fact.label != "Adj Close" else ""
    label = f"{series.name} {adjusted}{column}".strip() + (
        "" if operation in (Operation.VALUE, column) else f", {operation}"
    )
    computed = operation in (Operation.AVERAGE, Operation.CHANGE)
    if operation is Operation.CHANGE:
        unit = "points" if fact.unit == "percent" else "percent"
        shown = ("+" if result.value > 0 else "") + show_amount(result.value, unit, decimals=_CENTS)
    else:
        unit, shown = fact.unit, _shown(replace(fact, value=result.value))
    kind = FigureKind.COMPUTED if computed else FigureKind.REPORTED
    key = series.company.key if series.company else ""
    return Figure(label, key, result.span.name, result.value, unit, shown, kind)


def _shown(fact: Fact) -> str:
    """Vendors print prices with the noise of binary fractions (49.521999), which is shown to the cent."""
    noisy = fact.label.istitle() and fact.decimals > _CENTS and fact.value >= 1
    return show_amount(fact.value, fact.unit, fact.scale, _CENTS if noisy else fact.decimals)


def _detail(result: Result, asked: Span) -> str:
    first, last = result.facts[0], result.facts[-1]
    first_name, last_name = (Span.of(fact.period).name for fact in (first, last))
    if result.operation is Operation.CHANGE:
        return f"From {_shown(first)} ({first_name}) to {_shown(last)} ({last_name}) (computed)"
    if result.operation is Operation.AVERAGE:
        return (
            f"{result.span.name}: the mean of {len(result.facts)} observations, {first_name} to {last_name} (computed)"
        )
    if result.operation is not Operation.VALUE:
        return f"{result.span.name}, reached {'in' if last.period.months else 'on'} {last_name}"
    if asked.name == last_name:
        return last_name
    if last.period.months:
        return f"{last_name}; the series has one value for that whole period"
    if asked.first == asked.last:
        return f"{last_name}, the last trading day before {asked.name}, for which the file has no row"
    return f"{last_name}, the last trading day of {asked.name}"


def _tabulated(answer: Answer) -> Answer:
    figures = answer.figures
    labels = tuple(dict.fromkeys(figure.label for figure in figures))
    table = Table(("Series", "Period", "Value"), tuple((each.label, each.period, each.shown) for each in figures))
    values = ((labels[0], tuple(figure.value for figure in figures)),)
    chart = None if labels[1:] else Chart(labels[0], figures[0].unit, tuple(each.period for each in figures), values)
    lead = Line(" and ".join(labels), Style.LEAD, tuple(range(len(answer.citations))))
    return replace(answer, lines=(lead,), table=table, chart=chart)
