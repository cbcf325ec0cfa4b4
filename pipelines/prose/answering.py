"""Choosing the way to answer in words, and joining the answers of several companies and sources."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from corpus.model.answer import Answer, Status, Style
from corpus.model.document import Form
from corpus.model.passage import Section
from corpus.model.sentences import split_sentences
from corpus.store.library import Library
from pipelines.evidence import Excerpt, Findings
from pipelines.measures.expression import items
from pipelines.plan import Intent, Plan
from pipelines.prose.asking import wants_projection, wants_reason
from pipelines.prose.brief import brief
from pipelines.prose.calls import about_questions, highlights, participants
from pipelines.prose.changes import changed_risks
from pipelines.prose.checkboxes import check_box
from pipelines.prose.excerpts import best_excerpts, is_left_blank, stating_an_amount
from pipelines.prose.items import amendment, business, event, outlook, section_opening, short_item
from pipelines.prose.news import LOWER_AUTHORITY, news_items
from pipelines.prose.officers import officer
from pipelines.prose.particulars import particular
from pipelines.prose.reasons import reasons, without_pointers
from pipelines.prose.reply import PROJECTION, Entry, Quote, Remark, compose, with_projection_caution
from pipelines.prose.risks import risk_list
from pipelines.reply.builder import plain
from pipelines.retrieval.absence import explain_absence, not_found
from pipelines.retrieval.inquiry import Inquiry, inquiries

Specialist = Callable[[Inquiry, Sequence[Excerpt]], list[Entry] | None]
"""Answers one kind of question. None passes it on; an empty list means that the library does not answer it."""

_SPECIALISTS: tuple[Specialist, ...] = (
    check_box, particular, officer, short_item, amendment, event, outlook, risk_list, business, participants,
    about_questions,
)  # fmt: skip
_NO_REASON = Remark("I found no explanation of this from management in the documents held.")
_SUMMARISED = (Form.CALL, Form.RELEASE, Form.DECK)


@dataclass(frozen=True, slots=True)
class _Part:
    """The answer to one inquiry."""

    inquiry: Inquiry
    entries: list[Entry]
    final: bool = False
    """It is exact as it stands, so a model's rewording could only harm it."""


def answer_in_prose(plan: Plan, findings: Findings, library: Library) -> tuple[Findings, bool]:
    """Verbatim, cited sentences after whatever an answered draft already says, and whether the reply is final.

    When nothing answers, a draft about a figure stands; otherwise the draft is a `not_found` that says what is held.
    """
    draft = findings.draft if findings.draft and findings.draft.status is Status.ANSWERED else None
    asked = inquiries(plan, library)
    parts = [_answer(inquiry, findings.excerpts, draft, library) for inquiry in asked]
    if any(part.entries for part in parts):
        draft = without_pointers(draft) if draft and plan.intent is Intent.WHY else draft
        answer = _cautioned(compose(_joined(parts), draft), parts, appended=draft is not None)
        return replace(findings, draft=answer), all(part.final for part in parts)
    if draft and plan.intent is Intent.WHY:
        return replace(findings, draft=compose([_NO_REASON], draft)), True
    if not draft and any(is_left_blank(each, findings.excerpts) for each in asked):
        reason = "The prospectus held leaves this blank. Add a later amendment, or the final prospectus."
        return replace(findings, draft=plain(Status.NOT_FOUND, reason)), True
    about_a_figure = plan.numeric or any(item.metric for measure in plan.measures for item in items(measure))
    earlier = findings.draft if draft or about_a_figure else None
    return replace(findings, draft=earlier or not_found(asked)), True


def terms_of_an_event(plan: Plan, findings: Findings, library: Library) -> Findings:
    """Where only a figure will do, no sentence stands in for it, save an 8-K's own account of what it announces.

    Such terms are in no table, so the quote is no near-miss for one. It must have an amount, and all that was asked.
    """
    events = [excerpt for excerpt in findings.excerpts if excerpt.passage.section is Section.EVENT]
    is_standard = any(item.metric for measure in plan.measures for item in items(measure))
    is_open = findings.draft is None or findings.draft.status is Status.NOT_FOUND
    if events and is_open and len(plan.companies) == 1 and (Form.CURRENT in plan.forms or not is_standard):
        inquiry = inquiries(plan, library)[0]
        if quotes := stating_an_amount(inquiry, [each for each in events if each.document.id in inquiry.candidates]):
            return replace(findings, draft=compose(quotes))
    return findings


def _answer(inquiry: Inquiry, found: Sequence[Excerpt], draft: Answer | None, library: Library) -> _Part:
    intent = inquiry.plan.intent
    excerpts = [excerpt for excerpt in found if excerpt.document.id in inquiry.candidates]
    if inquiry.is_news:
        return _Part(inquiry, news_items(inquiry, excerpts), final=True)
    if intent is Intent.RISK_CHANGES:
        return _Part(inquiry, changed_risks(inquiry, library), final=True)
    if intent is Intent.BRIEF:
        return _Part(inquiry, brief(inquiry, excerpts))
    for specialist in _SPECIALISTS if draft is None else ():
        if (entries := specialist(inquiry, excerpts)) is not None:
            return _Part(inquiry, entries, final=True)
    if wants_reason(inquiry.plan):
        return _Part(inquiry, reasons(replace(inquiry, plan=replace(inquiry.plan, intent=Intent.WHY)), excerpts, draft))
    if not inquiry.query.essentials and (entries := _summary(inquiry)):
        return _Part(inquiry, entries, final=True)
    return _Part(inquiry, best_excerpts(inquiry, excerpts))


def _summary(inquiry: Inquiry) -> list[Entry]:
    """For a question that names a section, a call or a speaker, and no subject."""
    document = next((document for document in inquiry.own_documents if document.form in _SUMMARISED), None)
    return section_opening(inquiry) or (highlights(inquiry, document) if document else [])


def _joined(parts: Sequence[_Part]) -> list[Entry]:
    """One part stands alone. Several get headings, and one that found nothing says so."""
    entries: list[Entry] = []
    for part in parts:
        if len(parts) > 1 and (heading := _heading(part.inquiry)):
            entries.append(Remark(heading, Style.HEADING))
        entries += part.entries or [Remark(" ".join(_absence(part.inquiry)))]
    return [*entries, LOWER_AUTHORITY] if any(part.entries and part.inquiry.is_news for part in parts) else entries


def _absence(inquiry: Inquiry) -> list[str]:
    sentences = explain_absence(inquiry)
    return sentences if inquiry.is_news else sentences[:1]


def _heading(inquiry: Inquiry) -> str:
    name = inquiry.company.name if inquiry.company and len(inquiry.plan.companies) > 1 else ""
    return (f"{name} in the news" if name else "In the news") if inquiry.is_news else name


def _cautioned(answer: Answer, parts: Sequence[_Part], *, appended: bool) -> Answer:
    """An answer rests on a projection if it opens with one, or if the question asked for one and any quote is one."""
    for part in parts:
        quotes = [entry for entry in part.entries if isinstance(entry, Quote)]
        asked = wants_projection(part.inquiry.plan)
        leading = [] if appended or part.final else quotes[:1]
        for quote in quotes if asked else leading:
            guides = asked and quote.passage.section is Section.OUTLOOK
            if guides or (quote.is_projection and (asked or PROJECTION.search(split_sentences(quote.text)[0]))):
                return with_projection_caution(answer, quote)
    return answer
