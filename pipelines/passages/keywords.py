"""The words of a question that an answer should speak of, in each way that a document may say them."""

import math
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from corpus.store.index.terms import terms
from corpus.text.tokens import Token, tokens
from pipelines.measures.words import FILLER, SHORTHAND, read_vocabulary, words
from pipelines.passages.concordance import Concordance, stemmed
from pipelines.passages.cues import find_cues

_LONGEST_PHRASE = 5
_SYNONYM, _SCATTERED = 0.85, 0.6
"""What another phrase for it, and a phrase's words apart, are worth beside the phrase itself."""
_ASIDE = 0.35
"""The weight of a word that is not of the subject."""
_SMALLEST_SAMPLE = 300
"""In a short document every word looks common, so rarity is judged as if among this many passages."""
_RAREST = 4.5
_WORDING = ("ed", "ing", "ly", "er", "est", "y")


@dataclass(frozen=True, slots=True)
class Keyword:
    label: str
    spellings: tuple[str, ...]
    """The question's own comes first."""
    forms: tuple[str, ...]
    """The same, stemmed."""
    usual: str
    """The spelling that the documents prefer."""
    weight: float
    is_subject: bool
    is_name: bool
    is_absent: bool

    @property
    def is_thing(self) -> bool:
        """Whether it looks like a noun, for which no other wording is likely to stand."""
        return self.is_subject and (self.is_name or not self.label.endswith(_WORDING))

    def strength(self, stems: str) -> float:
        """How well a stemmed text says it, from 0 to 1."""
        if self.forms[0] in stems:
            return 1.0
        if any(form in stems for form in self.forms[1:]):
            return _SYNONYM
        parts = self.forms[0].split()
        return _SCATTERED * (sum(f" {part} " in stems for part in parts) / len(parts)) ** 2


@dataclass(frozen=True, slots=True)
class Keywords:
    all: tuple[Keyword, ...]

    @property
    def subject(self) -> tuple[Keyword, ...]:
        return tuple(keyword for keyword in self.all if keyword.is_subject)

    @property
    def lacking(self) -> tuple[Keyword, ...]:
        """The things asked about that no document searched mentions."""
        return tuple(keyword for keyword in self.all if keyword.is_absent and keyword.is_thing)

    def coverage(self, stems: str) -> float:
        """The share that a stemmed text says, by weight, of the keywords that the documents have at all."""
        held = [keyword for keyword in self.all if not keyword.is_absent]
        return sum(each.weight * each.strength(stems) for each in held) / (sum(each.weight for each in held) or 1)

    def others_in(self, text: str) -> list[str]:
        """The terms of a text that are no part of any keyword."""
        known = {term for keyword in self.all for form in keyword.forms for term in form.split()}
        return [term for term in terms(text) if term not in known]


def read_keywords(topic: str, subject: str, concordances: Sequence[Concordance], without: Iterable[str]) -> Keywords:
    """Weigh a topic's words by their rarity in some documents. `without` is what their choice already honours."""
    honoured = {term for name in without for term in (*terms(name), *terms(name.replace(" ", "")))}
    chosen = set(terms(subject))
    text = topic if chosen <= set(terms(topic)) else f"{topic} {subject}"
    capitals_tell = any(word.islower() and len(word) > len("with") for word in text.split()) or " " not in text
    framing = [cue for cue in find_cues(text) if cue.kinds & {"framing", "rise", "fall"}]
    found: dict[str, Keyword] = {}
    for phrase in _phrases([token for token in tokens(text) if terms(token.text)], concordances):
        first = phrase[0]
        label = text[first.start : phrase[-1].start] + phrase[-1].text
        is_name = capitals_tell and first.start > 0 and not label.islower() and not label[0].isdigit()
        is_framing = len(phrase) == 1 and any(cue.start <= first.start < cue.end for cue in framing)
        is_filler = len(phrase) == 1 and FILLER.issuperset(words(label)) and not is_name
        is_chosen = not chosen.isdisjoint(terms(label))
        if honoured.issuperset(terms(label)) or ((is_framing or is_filler) and not is_chosen):
            continue
        is_subject = (is_chosen or is_name or not chosen) and not (is_framing or is_filler)
        found.setdefault(stemmed(label), _keyword(label, concordances, is_subject=is_subject, is_name=is_name))
    return Keywords(tuple(found.values()))


def spellings_of(label: str, concordances: Sequence[Concordance] = ()) -> tuple[str, ...]:
    """A phrase, then the others that the market or these documents have for it."""
    key = stemmed(label)
    defined = [each.names[key] for each in concordances if key in each.names]
    written_out = [" ".join(words(label))] if label.lower() in SHORTHAND else []
    return tuple({stemmed(each): each for each in (label, *defined, *written_out, *_synonyms().get(key, ()))}.values())


def _phrases(said: Sequence[Token], concordances: Sequence[Concordance]) -> Iterator[Sequence[Token]]:
    """Cut words into the longest phrases that have another spelling."""
    while said:
        runs = (said[:length] for length in range(min(_LONGEST_PHRASE, len(said)), 1, -1))
        known = (run for run in runs if spellings_of(" ".join(token.text for token in run), concordances)[1:])
        phrase = next(known, said[:1])
        yield phrase
        said = said[len(phrase) :]


def _keyword(label: str, concordances: Sequence[Concordance], *, is_subject: bool, is_name: bool) -> Keyword:
    spellings = tuple(each for each in spellings_of(label, concordances) if terms(each))
    forms = tuple(map(stemmed, spellings))
    places = [{(at, place) for at, each in enumerate(concordances) for place in each.holding(form)} for form in forms]
    holding = len(set().union(*places))
    sample = max(_SMALLEST_SAMPLE, sum(each.size for each in concordances))
    rarity = min(_RAREST, math.log(1 + sample / (holding + 1)))
    in_parts = all(any(each.holding(f" {part} ") for each in concordances) for part in forms[0].split())
    usual = label if places[0] or not holding else spellings[max(range(len(forms)), key=lambda at: len(places[at]))]
    weight = rarity * (1 if is_subject else _ASIDE) * math.sqrt(len(forms[0].split()))
    return Keyword(label, spellings, forms, usual, weight, is_subject, is_name, not (holding or in_parts))


@cache
def _synonyms() -> dict[str, list[str]]:
    data = tomllib.loads(files(__package__).joinpath("synonyms.toml").read_text("utf-8"))
    groups = [group.split(", ") for group in data["same"]]
    # One word alone ('sold', 'cash') means more in prose than in a table.
    groups += ([name for name in metric["asked"] if " " in name] for metric in read_vocabulary("metrics").values())
    one_way = [(asked.split(", "), written.split(", ")) for asked, written in data["related"].items()]
    found: dict[str, list[str]] = defaultdict(list)
    for asked, written in (*zip(groups, groups, strict=True), *one_way):
        for phrase in asked:
            found[stemmed(phrase)] += written
    return dict(found)
