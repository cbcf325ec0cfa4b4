"""Which sentences of a message ask, which define, and which only set the scene."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from corpus.model.sentences import split_sentences
from corpus.text.periods import find_periods, without_periods
from pipelines.measures.phrases import measure_phrase, read_item
from pipelines.measures.words import SHIFTING, content_words
from pipelines.questions import directives
from pipelines.questions.framing import cues
from pipelines.questions.framing.clauses import Anonymise, part_clauses, without_asides
from pipelines.questions.framing.definitions import Definition, looks_like_definition, take_definitions
from pipelines.questions.framing.steps import STEP
from pipelines.questions.shapes import WHY, YES_NO

_PUNCTUATION = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": ", ", "−": "-", "×": "*", "÷": "/", "§": " ", "¤": " "}
)
_WRITTEN_OUT = {"w/o": "without", "w/": "with", "a/r": "AR", "a/p": "AP", "d/e": "debt to equity"}
_SLASHED = re.compile(rf"\b(?:{'|'.join(_WRITTEN_OUT)})(?!\w)", re.I)
_SENTENCE_END = re.compile(
    r"(?:(?<=[a-z)]{3}[.])(?<!inc[.])(?<!incl[.])(?<!excl[.])(?<!avg[.])(?<!adj[.])(?<!Bros[.])(?<!Intl[.])"
    r"|(?<=[?!]))\s+|;\s+"
    r"|(?<=\w\.)\s+(?=what|how )|(?:(?<=Inc[.])|(?<=Corp[.])|(?<=&[A-Z][.]))\s+(?=[A-Z]\w* [a-z])"
)
_CONTINUES = re.compile(r"(?:and|also|plus|what about|how about|vs|versus|compared?)\b", re.I)
_POINTS_BACK = re.compile(r"\b(?:that|it|this|those)\b", re.I)
_AVERAGES = re.compile(
    r"\baverage (?:the (?:\w+ )?(?:two|three|four|five|years|results)|them)\b"
    r"|\b(?:(?:take|then) the (?:simple |arithmetic )?(?:average|mean)\b(?! of [A-Z]))"
    r"|\b(?:average|mean) of the (?:two|three|four|five|annual|yearly|results)\b(?![- ]year[- ]end)",
    re.I,
)
_HOMONYMS = re.compile(
    r"(?<!earnings )(?<!conference )\b(?:calls?|deck|slides|presentation|meeting|memo|notes?)\b", re.I
)
_CONFIRMS = re.compile(r"(?:with |make )?no\b|leav\w+ \w+ aside", re.I)
_LONGEST_FRAGMENT = 3


@dataclass(frozen=True, slots=True)
class Framed:
    core: str
    """The question itself."""
    frame: str
    """The rest, which may still say which company, period, statement or format is wanted."""
    definitions: tuple[Definition, ...]


@dataclass(frozen=True, slots=True)
class _Sentence:
    text: str
    core: str
    frame: str
    bare: str
    """The core without companies."""
    had_formula: bool
    """A formula with no name of its own was taken out of it, so it may say what that is called."""

    @property
    def is_question(self) -> bool:
        return self.text.endswith("?") or bool(cues.ASKS.match(self.core))

    @property
    def is_order(self) -> bool:
        return bool(cues.ORDER.match(self.core)) and not self.is_instruction

    @property
    def is_instruction(self) -> bool:
        computes = cues.count_measures(self.bare) > 1 and re.match(r"(?:express|present) ", self.core, re.I)
        return bool(cues.INSTRUCTION.match(self.core)) and not (self.is_question or computes)

    @property
    def is_need(self) -> bool:
        return bool(cues.NEED.search(self.text)) and not self.is_instruction

    @property
    def formats(self) -> bool:
        return directives.without_directives(self.bare) != self.bare

    @property
    def is_measured(self) -> bool:
        return cues.has_measure(self.bare)


def tidy(text: str) -> str:
    """Plain punctuation and single spaces, and no slash that is not a division."""
    plain = unicodedata.normalize("NFKC", text).translate(_PUNCTUATION)
    plain = _SLASHED.sub(lambda short: _WRITTEN_OUT[short[0].lower()], plain).replace(" v ", " vs ")
    return " ".join(re.sub(r"\n+", ". ", re.sub(r"(?<=[.?!:])\s*\n+", " ", plain.strip())).split())


def frame_question(text: str, anonymise: Anonymise) -> Framed:
    written = [part for sentence in split_sentences(text) for part in _SENTENCE_END.split(sentence)]
    definitions: list[Definition] = []
    sentences = []
    for sentence in written:
        found, rest = take_definitions(without_asides(sentence), alone=len(written) == 1)
        definitions += found
        parted = part_clauses(rest, anonymise)
        sentences.append(_Sentence(rest, parted.core, parted.frame, anonymise(parted.core), not all(dict(found))))
    asking = _asking(sentences, defined=bool(definitions))
    complete = any(sentences[index].bare != sentences[index].core for index in asking)
    core: list[str] = []
    frame = []
    for index, each in enumerate(sentences):
        after = index > min(asking, default=len(sentences))
        if index in asking or _bears(each, after=after, complete=complete, defined=bool(definitions)):
            core = [without_periods(part) for part in core] if after and _corrects_period(each) else core
            core.append(each.core)
            frame.append(each.frame)
        else:
            frame.append(each.text if each.is_instruction else _HOMONYMS.sub(" ", each.text))
    frame += [name if anonymise(body) == body else f"{name} {without_periods(body)}" for name, body in definitions]
    if not cues.has_measure(" ".join(core)) and (
        meant := _antecedent(sentences, asking, definitions, complete=complete)
    ):
        core = [meant, *(each.core for index, each in enumerate(sentences) if index in asking)]
    if _AVERAGES.search(" ".join(frame)) and not re.search(r"\b(?:average|mean)\b", " ".join(core), re.I):
        core.insert(0, "average")
    return Framed(" ".join(core).strip(), ". ".join(filter(None, frame)), tuple(definitions))


def _asking(sentences: Sequence[_Sentence], *, defined: bool) -> list[int]:
    """The sentences that say what is wanted: the questions, or failing them an order or a stated need."""
    numbered = list(enumerate(sentences))
    questions = [at for at, s in numbered if s.is_question and (s.is_measured or cues.substance(s.bare))]
    orders = [at for at, s in numbered if s.is_order and s.is_measured and not s.is_question]
    if exact := [at for at in orders if _is_exact(sentences[at].bare) and at > min(questions, default=at)]:
        return exact
    if all(YES_NO.match(sentences[at].core) or not sentences[at].is_measured for at in questions) and orders:
        return orders
    needs = [at for at, s in numbered if s.is_need and s.is_measured]
    if found := questions or [at for at in needs if sentences[at].bare != sentences[at].core][-1:] or needs[-1:]:
        return found
    vague = [at for at, s in numbered if s.is_question or (s.is_order and _POINTS_BACK.search(s.core))]
    if defined:
        return [at for at, s in numbered if s.had_formula and s.bare != s.core][:1] or vague
    if vague and not _POINTS_BACK.search(sentences[vague[0]].core):
        return vague + [at for at, s in numbered if s.is_measured and not s.is_instruction]
    if vague and any(measure_phrase(s.core) for s in sentences[: vague[0]]):
        return vague
    plain = [at for at, s in numbered if not (s.is_instruction or cues.SCENE.match(s.core))]
    return [at for at in plain if sentences[at].is_measured or at in vague] or plain or list(range(len(sentences)))


def _antecedent(
    sentences: Sequence[_Sentence], asking: Sequence[int], definitions: Sequence[Definition], *, complete: bool
) -> str:
    """What a question that cannot stand alone is about: the measure mentioned before it, or that whole sentence."""
    if not asking or not asking[0] or not all(dict(definitions)):
        return ""
    asked, before = sentences[asking[0]], sentences[asking[0] - 1]
    earlier = (measure_phrase(each.core) for each in reversed(sentences[: asking[0]]))
    if not cues.substance(asked.bare) and not WHY.search(asked.bare) and (meant := next(filter(None, earlier), "")):
        return meant
    leans = _POINTS_BACK.search(asked.bare) or (not complete and before.bare != before.core)
    return before.core if leans and not definitions and cues.substance(before.bare) else ""


def _corrects_period(sentence: _Sentence) -> bool:
    return bool(re.match(r"(?i)(?:sorry|oops|actually|no|i meant?)\b", sentence.text) and find_periods(sentence.bare))


def _is_exact(order: str) -> bool:
    """'Calculate inventory turnover' says exactly what the question before it only described."""
    wanted = cues.CALCULATION.match(order)
    return bool(wanted and read_item(without_periods(wanted[1])).is_whole and "using" not in order)


def _bears(sentence: _Sentence, *, after: bool, complete: bool, defined: bool) -> bool:
    """Whether a sentence that does not ask may still change what is. A `complete` question names its company."""
    bare = sentence.bare
    if (STEP.search(bare) and sentence.is_measured) or (not defined and looks_like_definition(bare)):
        return True
    if _AVERAGES.search(bare) and not (sentence.is_measured or cues.narrows(bare)):
        return False
    if after and _adds_to_question(sentence):
        return True
    if not cues.substance(bare) or (defined and _CONFIRMS.match(bare)):
        return False
    if cues.restricts(bare) or (cues.proper_nouns(bare) and (after or not (complete or defined))):
        return True
    return after and _qualifies(sentence, defined=defined)


def _adds_to_question(sentence: _Sentence) -> bool:
    """'And net income?', or a period or a company as an afterthought."""
    bare = sentence.bare
    if _CONTINUES.match(sentence.core) and not sentence.is_instruction:
        return True
    nothing_else = not (sentence.formats or content_words(without_periods(bare)) or re.match(r"(?i)us(?:e|ing) ", bare))
    return nothing_else and (bool(find_periods(bare)) or bare != sentence.core)


def _qualifies(sentence: _Sentence, *, defined: bool) -> bool:
    """Whether a sentence after the question says more of what is wanted: 'Basic is what I need'."""
    bare, substance = sentence.bare, cues.substance(sentence.bare)
    if sentence.is_instruction or (cues.OF_THE_TASK.search(bare) and not sentence.is_measured):
        return False
    request = cues.NEED.search(bare) or cues.ORDER.match(bare)
    if request and not defined and cues.substance(bare[request.end() :]):
        return True
    telling = sentence.is_measured or not SHIFTING.isdisjoint(substance) or re.search(r"\d", without_periods(bare))
    fragment = len(substance) == 1 or len(bare.split()) <= _LONGEST_FRAGMENT
    return not sentence.formats and bool((telling and not defined) or fragment)
