"""Saving, listing and forgetting a conversation's peer groups and house definitions."""

from collections.abc import Sequence

from corpus.model.answer import Answer, Status
from corpus.model.errors import InputError
from corpus.store.library import Library
from corpus.store.saved import Saved
from pipelines.measures.expression import items
from pipelines.measures.formulas import standard_formula
from pipelines.measures.phrases import read_item
from pipelines.measures.vocabulary import METRICS
from pipelines.measures.words import content_words, words
from pipelines.plan import Request
from pipelines.question.ask import Ask, Kind
from pipelines.question.formula import definition_key, parse_formula
from pipelines.question.house import House, described
from pipelines.reply.builder import plain

SAVING = (Kind.REMEMBER, Kind.RECALL, Kind.FORGET)
_MOST_SAVED, _LONGEST_NAME = 100, 60
_HOW = (
    "Say “save Acme, Bolt and Cog as pumps” for a peer group, or “our net debt is debt minus cash minus short-term "
    "investments” for a definition."
)
_COUNTED_WITH = {
    "cash": frozenset(words("cash investments securities deposits")),
    "debt": frozenset(words("debt leases pension preferred hybrid borrowings notes paper liabilities")),
}
"""The line of a formula that something is counted with, by the words of its name."""


def keep_house(ask: Ask, earlier: Sequence[Ask], request: Request, library: Library) -> Answer:
    """Does what an ask of one of the kinds in `SAVING` wants. Raises `InputError` for what cannot be saved."""
    house = House.of(request, library)
    names = [name for name, _ in ask.definitions if name] or [item.text for item in ask.items]
    named = [each for each in house.saved if any(_is_called(each, name) for name in names)]
    if ask.kind is Kind.RECALL:
        return _listing(named or house.saved, "" if named else next(iter(names), ""))
    if ask.kind is Kind.FORGET:
        for entry in named:
            library.saved.forget(request.saved_under, entry.name)
        return _forgotten(named, house)
    entries = _to_save(ask, earlier, request)
    replaced = [old for old in house.saved if any(_is_called(old, new.name) for new in entries)]
    if len(house.saved) + len(entries) - len(replaced) > _MOST_SAVED:
        raise InputError(f"A conversation keeps up to {_MOST_SAVED} groups and definitions. Forget one first.")
    for entry in entries:
        library.saved.put(request.saved_under, entry)
    for old in replaced:
        if all(old.name.casefold() != new.name.casefold() for new in entries):
            library.saved.forget(request.saved_under, old.name)
    lacking = [f"Not in the library yet: {', '.join(ask.unheld)}."] if ask.unheld else []
    before = (f"It takes the place of: {described(old)}" for old in replaced)
    use = f"Later questions here use it and say so. “Forget {entries[0].name}” undoes this."
    return plain(Status.ANSWERED, f"Saved. {' '.join(map(described, entries))}", *lacking, *before, use)


def _is_called(entry: Saved, name: str) -> bool:
    """'FCF' and 'free cash flow' name one definition."""
    same_measure = entry.formula and any(definition_key(name)) and definition_key(name) == definition_key(entry.name)
    return bool(same_measure) or entry.name.casefold() == name.casefold()


def _listing(entries: Sequence[Saved], unknown: str) -> Answer:
    usual = "Saved here:" if entries else "Nothing is saved here."
    lead = f"Nothing is saved here as “{unknown}”." if unknown else usual
    return plain(Status.ANSWERED, lead, *(map(described, entries) if entries else [_HOW]))


def _forgotten(entries: Sequence[Saved], house: House) -> Answer:
    if entries:
        return plain(Status.ANSWERED, "Forgotten:", *map(described, entries))
    if not house.saved:
        return _listing((), "")
    lead = plain(Status.CLARIFY, "Which should I forget?", *map(described, house.saved))
    return Answer(lead.status, lead.lines, choices=tuple(f"forget {each.name}" for each in house.saved))


def _to_save(ask: Ask, earlier: Sequence[Ask], request: Request) -> list[Saved]:
    """A name with no formula is for the companies named, for a measure with what it includes, or for the last ask."""
    last = earlier[-1] if earlier else Ask()
    entries = []
    for name, formula in ask.definitions:
        if not name or len(name) > _LONGEST_NAME or not (content_words(name) or read_item(name).metric):
            raise InputError(f"Give it a name of its own, of up to {_LONGEST_NAME} characters. {_HOW}")
        companies = (*ask.companies, *ask.unheld)
        if not (formula or companies):
            formula = _including(name, ask) if ask.items else next((body for _, body in last.definitions), "")
            companies = last.companies if last.companies[1:] else ()
        if formula:
            parse_formula(name, {definition_key(name): (name, formula)})
            entries.append(Saved(name, request.as_of, formula=formula))
        elif companies and read_item(name).is_whole:
            raise InputError(f"“{name}” is the name of a measure. Give the group another.")
        elif companies:
            entries.append(Saved(name, request.as_of, companies))
    if not entries:
        raise InputError(f"I can't tell what to save. {_HOW}")
    return entries


def _including(name: str, ask: Ask) -> str:
    """The standard formula, with each thing that it is to include counted with cash or with debt."""
    key = read_item(name).metric if read_item(name).is_whole else None
    formula = METRICS[key].formula if key and key not in _COUNTED_WITH else key
    lines = {item.metric for item in items(standard_formula(key))} if key and formula not in (key, "") else {key}
    added: dict[str, list[str]] = {}
    for phrase in ask.items:
        kin = [line for line, said in _COUNTED_WITH.items() if line in lines and said.intersection(words(phrase.text))]
        if len(kin) != 1 or not formula or "(" in formula or read_item(phrase.text).metric in lines:
            raise InputError(f"I can't tell how {name} should count {phrase.text}. Write it out: “our {name} is …”.")
        added.setdefault(kin[0], []).append(phrase.text)
    terms = ((term, METRICS[term].name if term in METRICS else term) for term in str(formula).split())
    return " ".join(f"({' + '.join((said, *added[term]))})" if term in added else said for term, said in terms)
