"""The generator: the model's summary of the evidence, kept only as far as the evidence bears it out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from corpus.model.answer import Answer, Citation, Figure, Line, Status, Style
from pipelines.evidence import Findings
from pipelines.generation.model import ModelClient
from pipelines.generation.prompt import INSTRUCTIONS, MAX_SENTENCES, SCHEMA, Prompt, build_prompt
from pipelines.measures.words import content_words
from pipelines.plan import Intent, Plan
from pipelines.validation.clauses import terms
from pipelines.validation.leash import fault, figure_phrase

_PLACEHOLDER = re.compile(r"\{F([1-9]\d?)\}")
_NEAREST = "The nearest that the library comes to it:"


@dataclass(frozen=True, slots=True)
class Claim:
    """One sentence of the model's, with its placeholders rendered."""

    text: str
    source: Citation | None
    figures: tuple[Figure, ...]


def with_summary(plan: Plan, findings: Findings, client: ModelClient) -> Findings:
    """The findings with the model's summary above the quotes, or unchanged if it gives none that holds."""
    prompt = build_prompt(plan.question, findings, client.config.prompt_tokens)
    if not prompt.evidence:
        return findings
    reply = client.complete(INSTRUCTIONS, prompt.text, SCHEMA)
    claims, notes = _sound_claims(reply, prompt, plan)
    draft = _summarised(plan, findings.draft, claims) if claims else findings.draft
    return replace(findings, draft=draft, notes=(*findings.notes, *notes))


def _sound_claims(reply: dict[str, Any] | None, prompt: Prompt, plan: Plan) -> tuple[list[Claim], list[str]]:
    """The claims that pass the leash, with notes on the others. If the first fails, none is kept."""
    if reply is None:
        return [], ["The model gave no usable reply."]
    sentences = reply.get("sentences")
    if reply.get("answerable") is not True or not isinstance(sentences, list) or not sentences:
        return [], ["The model declined to answer from the evidence."]
    kept: dict[str, Claim] = {}
    notes = []
    for number, sentence in enumerate(sentences[:MAX_SENTENCES], 1):
        claim = _claim(sentence, prompt)
        if reason := fault(claim.text, [claim.source] if claim.source else [], claim.figures, plan.catalog):
            notes.append(f"Dropped the model's sentence {number}: {reason}.")
            if not kept:
                break
        else:
            kept.setdefault(claim.text, claim)
    return list(kept.values()), notes


def _claim(sentence: object, prompt: Prompt) -> Claim:
    fields = sentence if isinstance(sentence, dict) else {}
    text, number = fields.get("text"), fields.get("evidence")
    if not isinstance(text, str) or not isinstance(number, int) or not 1 <= number <= len(prompt.evidence):
        return Claim("", None, ())
    known = {str(place): figure for place, figure in enumerate(prompt.figures, 1)}
    rendered = _PLACEHOLDER.sub(lambda mark: figure_phrase(known[mark[1]]) if mark[1] in known else mark[0], text)
    figures = tuple(known[place] for place in _PLACEHOLDER.findall(text) if place in known)
    return Claim(" ".join(rendered.split()), prompt.evidence[number - 1], figures)


def _summarised(plan: Plan, draft: Answer | None, claims: Sequence[Claim]) -> Answer | None:
    """Code decides whether the question is answered: the model can only point to evidence."""
    sources = [claim.source for claim in claims if claim.source]
    if draft and draft.status is Status.ANSWERED:
        return _with_claims(draft, claims)
    if not _is_on_topic(plan, sources[0]):
        return draft
    if plan.intent is Intent.PROSE and _is_of_period(plan, sources[0]):
        return _with_claims(_with_quotes(Answer(Status.ANSWERED, ()), sources), claims)
    # A figure in a sentence that the ranker passed over may be a near-miss, so it is shown as no more than that.
    return draft and _with_quotes(replace(draft, lines=(*draft.lines, Line(_NEAREST))), sources[:1])


def _is_on_topic(plan: Plan, source: Citation) -> bool:
    asked = terms(" ".join(content_words(plan.topic)))
    return bool(asked) and asked <= terms(" ".join(content_words(source.quote)))


def _is_of_period(plan: Plan, source: Citation) -> bool:
    company, reported = plan.catalog.company_of(source.document), plan.catalog.fiscal(source.document)
    if company is None or not plan.periods_of(company):
        return True
    asked = {(period.year, period.quarter) for period in plan.fiscal_periods(company)}
    return reported is not None and asked == {(reported.year, reported.quarter)}


def _with_quotes(answer: Answer, sources: Sequence[Citation]) -> Answer:
    citations = tuple(dict.fromkeys((*answer.citations, *sources)))
    quotes = (Line(source.quote, Style.QUOTE, (citations.index(source),)) for source in dict.fromkeys(sources))
    return replace(answer, lines=(*answer.lines, *quotes), citations=citations)


def _with_claims(answer: Answer, claims: Sequence[Claim]) -> Answer:
    """The summary goes after the lead and before the first quote. New citations go last, so none is displaced."""
    citations = list(answer.citations)
    summary = []
    for claim in claims:
        if claim.source and claim.source not in citations:
            citations.append(claim.source)
        marks = [index for index, citation in enumerate(citations) if citation == claim.source][:1]
        marks += (index for figure in claim.figures for index in figure.citations)
        summary.append(Line(claim.text, Style.GENERATED, tuple(dict.fromkeys(marks))))
    lines = answer.lines
    body = next((at for at, line in enumerate(lines) if line.style in (Style.QUOTE, Style.HEADING)), len(lines))
    return replace(answer, lines=(*lines[:body], *summary, *lines[body:]), citations=tuple(citations))
