"""Reducing a phrase to terms, so that a question's words can be set against a sentence's in both directions."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files

from corpus.store.index.terms import stem
from pipelines.measures.vocabulary import METRICS, Metric, spot_metrics
from pipelines.measures.words import FILLER, SHIFTING, SHORTHAND, words

Terms = frozenset[str]
"""Stems, and for each metric its key after a '#'."""

_VOCABULARY = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8"))
_GROUPS = [[phrase.strip() for phrase in group.split(",")] for group in _VOCABULARY["same"]]
_METRIC_NAMES = [phrase for metric in METRICS.values() for phrase in metric.asked]
_SAME = {name: name for name in _METRIC_NAMES} | {words(each): words(group[0]) for group in _GROUPS for each in group}
_LONGEST = max(map(len, _SAME))
_NEUTRAL = (FILLER - SHIFTING) | frozenset(words(_VOCABULARY["neutral"]))
_NEEDLE_LETTERS = 4
_TOTALS = frozenset({"revenue", "cash", "assets", "liabilities", "equity", "total_equity"})
_PROPER = re.compile(r"(?<=\s)[A-Z][\w&]+|\b[A-Za-z][a-z]*[A-Z]\w*|^[A-Z]\w+(?= [A-Z])")


def _runs(plain: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """The longest run that the vocabulary knows is taken first, so the 'top' of 'top line' does not mean largest."""
    while plain:
        run = next((plain[:length] for length in range(_LONGEST, 1, -1) if plain[:length] in _SAME), plain[:1])
        yield run
        plain = plain[len(run) :]


def phrase_words(text: str) -> set[str]:
    """The words of the text that belong to a known phrase of several."""
    return {word for run in _runs(words(text)) if run[1:] for word in run}


@lru_cache(maxsize=50_000)
def terms(text: str) -> Terms:
    """'Our global headcount' gives {'#employees'}, and 'cloud revs' gives {'cloud', '#revenue'}."""
    plain = tuple(word for run in _runs(words(text)) for word in _SAME.get(run, run))
    spotted = spot_metrics(plain)
    rest = spotted[-1].rest if spotted else plain
    return frozenset((*(f"#{each.metric.key}" for each in spotted), *(stem(w) for w in rest if w not in _NEUTRAL)))


def proper_terms(text: str) -> Terms:
    """Those of its capitalised words, less one that only begins a sentence."""
    return frozenset().union(*map(terms, _PROPER.findall(text.strip())))


def _each(listed: str) -> Terms:
    return frozenset(term for phrase in listed.replace(",", " ").split() for term in terms(phrase))


_IMPLIED = {terms(phrase): _each(others) for phrase, others in _VOCABULARY["implied"].items()}
LEVELS = _each(_VOCABULARY["kinds"]["levels"])
IDLE = _each(_VOCABULARY["kinds"]["idle"])
GUIDING = _each(_VOCABULARY["kinds"]["guiding"])
BALANCES = _each(_VOCABULARY["kinds"]["balances"])
EVENTS = _each(_VOCABULARY["kinds"]["events"])
DECISIVE = EVENTS | _each(_VOCABULARY["kinds"]["decisive"]) | frozenset(map(stem, SHIFTING))
GENERAL_HEADINGS = frozenset(words(_VOCABULARY["kinds"]["general_headings"])) | _NEUTRAL


def metrics_of(found: Terms) -> list[Metric]:
    return [METRICS[term[1:]] for term in sorted(found) if term.startswith("#")]


def is_cash_flow(metric: Metric) -> bool:
    """A net flow, which may run either way."""
    return metric.key.endswith("cash_flow")


def is_headline(metric: Metric) -> bool:
    """A line that a financial statement prints whenever it is given at all."""
    return metric.sign == "profit" or is_cash_flow(metric) or metric.key in _TOTALS


def qualifiers_of(found: Terms) -> Terms:
    return frozenset(term for term in found if not term.startswith("#"))


def implied_by(found: Terms) -> Terms:
    """The terms that add nothing to these."""
    implied = frozenset().union(*(others - phrase for phrase, others in _IMPLIED.items() if phrase <= found))
    return implied | terms("cost") if any(metric.sign == "cost" for metric in metrics_of(found)) else implied


def may_hold(text: str, term: str) -> bool:
    """A quick look at lower-case text, which spares reading most of a document. It errs towards yes."""
    if len(term) < _NEEDLE_LETTERS - 1 or (term[0] != "#" and term[:_NEEDLE_LETTERS] in text):
        return True
    return any(all(needle in text for needle in needles) for needles in _spellings().get(term, ()))


@cache
def _spellings() -> dict[str, set[tuple[str, ...]]]:
    """For each term, the beginnings of the words of each phrase that gives it."""
    spellings = defaultdict(set)
    for phrase in (*(each for group in _GROUPS for each in group), *map(" ".join, _METRIC_NAMES)):
        needles = tuple(word[: max(_NEEDLE_LETTERS, len(word) - 2)] for word in phrase.split() if word != "per")
        for term in terms(phrase):
            spellings[term].add(needles)
    for shorthand in SHORTHAND:
        for term in terms(shorthand):
            spellings[term] |= (
                {(f" {shorthand} ",), (f"({shorthand})",)} if len(shorthand) < _NEEDLE_LETTERS else {(shorthand,)}
            )
    return spellings
