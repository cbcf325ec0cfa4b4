"""The one builder of answers, which also numbers their citations."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

from corpus.model.answer import Answer, Caution, Chart, Citation, Figure, Line, Status, Style, Table


class Reply:
    """Collects lines, figures and warnings, and numbers what they cite in the order of first use.

        reply = Reply()
        reply.say("Revenue: $912 million", Style.LEAD, [row])
        answer = reply.answer()

    Given an answer to start from, it adds to that answer.
    """

    def __init__(self, start: Answer | None = None) -> None:
        self._start = start or Answer(Status.ANSWERED, ())
        self._lines = list(self._start.lines)
        self._figures = list(self._start.figures)
        self._candidates = list(self._start.candidates)
        self._warnings = list(self._start.warnings)
        self._citations = list(self._start.citations)
        self._numbers = {_place(citation): number for number, citation in reversed(list(enumerate(self._citations)))}
        self._given = set(map(_identity, self._figures))

    def cite(self, citations: Iterable[Citation]) -> tuple[int, ...]:
        """The numbers of these citations. Figures of one row share one."""
        numbers = []
        for citation in citations:
            numbers.append(self._numbers.setdefault(_place(citation), len(self._citations)))
            if numbers[-1] == len(self._citations):
                self._citations.append(citation)
        return tuple(dict.fromkeys(numbers))

    def say(self, text: str, style: Style = Style.DETAIL, citing: Iterable[Citation] = (), speaker: str = "") -> None:
        self._lines.append(Line(text, style, self.cite(citing), speaker))

    def give(self, figure: Figure, citing: Iterable[Citation] = ()) -> None:
        """Add a figure, unless the reply has it already."""
        cited = replace(figure, citations=self.cite(citing))
        if _identity(figure) not in self._given:
            self._given.add(_identity(figure))
            self._figures.append(cited)

    def offer(self, figure: Figure, citing: Iterable[Citation] = ()) -> None:
        self._candidates.append(replace(figure, citations=self.cite(citing)))

    def warn(self, caution: Caution) -> None:
        self._warnings.append(caution)

    def answer(self, table: Table | None = None, chart: Chart | None = None, trend: str | None = None) -> Answer:
        return replace(
            self._start,
            lines=tuple(self._lines),
            figures=tuple(self._figures),
            candidates=tuple(self._candidates),
            citations=tuple(self._citations),
            warnings=tuple(self._warnings),
            table=table or self._start.table,
            chart=chart or self._start.chart,
            trend_question=trend or self._start.trend_question,
        )


def plain(status: Status, lead: str, *details: str) -> Answer:
    """A reply that cites nothing: a refusal, or what is missing and how to add it."""
    return Answer(status, (Line(lead, Style.LEAD), *map(Line, details)))


def _place(citation: Citation) -> Hashable:
    fact = citation.fact
    return citation.document.id, citation.quote, (fact.table, fact.row, fact.address) if fact else citation.page


def _identity(figure: Figure) -> Hashable:
    return figure.company, figure.period, figure.value, figure.label
