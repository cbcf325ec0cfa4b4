"""The reply to 'check these numbers'."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from corpus.model.answer import Answer, Citation, Figure, Line, Mode, Route, Status, Style
from corpus.model.catalog import Catalog
from corpus.model.sentences import split_sentences
from pipelines.checking.claims import read_claims
from pipelines.checking.moves import with_moves_checked
from pipelines.checking.verdicts import Mark, Verdict, judge
from pipelines.plan import Request
from pipelines.question.declining import refused

LONGEST_DRAFT = 20_000
LONGEST_SENTENCE = 1_000
MOST_CLAIMS = 40
_SIGNS = {Mark.CONFIRMED: "✓", Mark.CONTRADICTED: "✗", Mark.UNKNOWN: "?"}


def check_draft(request: Request, catalog: Catalog, ask: Callable[[Request], Answer]) -> Answer:
    """Each figure is checked by asking for it, so that a check is exactly as sure as an answer."""
    if len(request.text) > LONGEST_DRAFT:
        return refused(f"That draft is too long: I check up to {LONGEST_DRAFT:,} characters at a time.")
    if any(len(sentence) > LONGEST_SENTENCE for sentence in split_sentences(request.text)):
        return refused(f"I check sentences of up to {LONGEST_SENTENCE:,} characters. Break up the longer ones.")
    claims = list(read_claims(request.text, catalog))
    if not claims:
        return refused("I found no figures to check in that text.")
    asking = cache(lambda question: ask(replace(request, text=question, thread=None, overheard=False)))
    answer = _report(with_moves_checked([judge(claim, asking) for claim in claims[:MOST_CLAIMS]]))
    if len(claims) > MOST_CLAIMS:
        rest = Line(f"Only the first {MOST_CLAIMS} of {len(claims)} figures were checked. Send the rest separately.")
        answer = replace(answer, lines=(*answer.lines, rest))
    return replace(answer, as_of=request.as_of)


def _report(verdicts: Sequence[Verdict]) -> Answer:
    marks = Counter(verdict.mark for verdict in verdicts)
    lines = [Line(", ".join(f"{marks[mark]} {mark}" for mark in Mark if marks[mark]).capitalize(), Style.LEAD)]
    citations: dict[Citation, int] = {}
    figures: list[Figure] = []
    for verdict in verdicts:
        text = f"{_SIGNS[verdict.mark]} {verdict.claim.written}: {verdict.mark}."
        cited: tuple[int, ...] = ()
        if verdict.answer:
            figure = verdict.answer.figures[0]
            cited = tuple(citations.setdefault(verdict.answer.citations[i], len(citations)) for i in figure.citations)
            figures.append(replace(figure, citations=cited))
            text += f" {figure.company} {figure.label}, {figure.period}: {figure.shown}."
        lines.append(Line(f"{text} {verdict.remark}".rstrip(), citations=cited))
    answers = [verdict.answer for verdict in verdicts if verdict.answer]
    return Answer(
        Status.ANSWERED if citations else Status.NOT_FOUND,
        tuple(lines),
        tuple(figures),
        tuple(citations),
        tuple({warning.kind: warning for answer in answers for warning in answer.warnings}.values()),
        Route(
            tuple(dict.fromkeys(citation.document.form.source for citation in citations)),
            Mode.DIRECT,
            tuple(dict.fromkeys(figure.company for figure in figures)),
            "Each figure in the draft was looked up by its company, line and period.",
        ),
    )
