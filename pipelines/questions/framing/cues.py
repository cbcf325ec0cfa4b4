"""The signs by which a clause is known to ask, to instruct, to set the scene, or to narrow the question."""

import re

from corpus.model.dates import MONTH
from corpus.text.periods import without_periods
from pipelines.measures.phrases import read_item
from pipelines.measures.vocabulary import METRIC_WORDS, spot_metric, spot_metrics
from pipelines.measures.words import FORM_WORDS, content_words, words
from pipelines.questions import directives

_POLITELY = r"(?:(?:please|kindly|then|and|but|just|now|so|therefore|simply|also|(?:can|could|would) you) )*"
FETCHING = (
    r"calculate|compute|determine|derive|work (?:it |that |this )?out|figure out|extract|estimate|evaluate|establish"
    r"|produce|find|solve for"
    r"|measure|quantify|provide|state|report|give|tell|show|supply|retrieve|identify|indicate|locate|look up|pull|quote"
    r"|confirm|enter|fill in|read(?: off)?|test|get|fetch|form|prepare|express|present|apply|score|annuali[sz]e"
)
FORMATTING = (
    r"round|answer|respond|reply|present|express|format|convert|restate|scale|carry|keep|retain|write|deliver|put"
    r"|(?:show|indicate) an? (?:loss|decline|decrease|fall|(?:in|out)flow)"
    r"|(?:show|report|give|state|quote|provide|take) (?:it|this|that|both|your|an? (?:answer|response)"
    r"|the (?:answer|result|work|amount as)|\w+ decimal)"
    r"|base|rely|treat|explain why|cite|be (?:brief|concise|precise)|only that|units?(?=\W*$)"
)
ORDER = re.compile(rf"{_POLITELY}(?:{FETCHING})\b", re.I)
CALCULATION = re.compile(rf"{_POLITELY}(?:calculate|compute) (.+)", re.I)
NEED = re.compile(
    r"\b(?:(?:needs?|wants?|asks? for|asked for|asking for|calls for|looking for|would like|'d like|requires?"
    r"|requests?|requested|(?:am|are) after)(?: to (?:know|see))?(?: one (?:number|figure))?(?! to\b)"
    r"|calculat(?:e|ing)|comput(?:e|ing)|determine|derive|work out|figure out|extract"
    r"|(?:kindly|please|as to) (?:provide|state|report|give))\b(?! (?:a|an|the) financial)",
    re.I,
)
ASKS = re.compile(
    r"\b(?:what(?:'s|s)?|how (?:much|many|big|large|did|has|does)|which|who|why"
    r"|when (?:did|was|is|does|do|will|were|are))\b",
    re.I,
)
INSTRUCTION = re.compile(
    rf"{_POLITELY}(?:{FORMATTING}|if (?!we exclude|you exclude)|when answering|approach|address|us(?:e|ing)|utiliz\w+"
    r"|(?:calculate|compute) (?:\(or|what was|the answer|it|this|that)|draw(?:ing)?|referr?\w*|bas(?:ed on|ing)|consult"
    r"|as (?:shown|reported|stated|presented|printed)|according to the|considering|taking|leveraging|relying"
    r"|in agreement|(?:by|when) (?:\w+ly )?(?!exclud|includ|add|divid)\w{2,}ing|looking at the|help|thank\w*|thx"
    r"|cheers|how do you know"
    r"|should be|(?:the|all) \w+ (?:are|is) to be|hey|hi|hello|morning|quick (?:one|q\w*)|sorry to|would appreciate"
    r"|no (?:commentary|rush)"
    r"|here's the question)\b",
    re.I,
)
SCENE = re.compile(
    r"(?:please |and |but )?(?:assume|assuming|imagine|pretend|suppose|act(?:ing)? as|play(?:ing)? the|take the role"
    r"|you(?: are|'re| work)|as (?:an?|part of)(?! %| percent| share| proportion| fraction| ratio| multiple)"
    r"|in (?:your|my|the) (?:role|capacity)|from the (?:perspective|standpoint|point of view)"
    r"|(?:i|we)(?:'m|'re| am| are| have|'ve| was| were| need| want| would)|my|our|for (?:a|an|my|our|this)"
    r"|(?:for|in) [\w -]+ (?:valuation|screen|analysis|purposes?|terms|exercise)"
    r"|(?:under|on|with|given|following) (?:this|that|them)"
    r"|to (?!whom|which|what|date)\w+|because|since(?= \w+ \w+ \w)|(?:turning|substituting|starting)"
    r"|so(?= (?:that|i|we)\b)|while|ahead of"
    r"|(?!exclud|includ|ignor|judg|count|add|remov|strip)\w{3,}ing (?:on |to |by |from )?(?:the|an?|my|our|some"
    r"|its))\b",
    re.I,
)
OF_THE_TASK = re.compile(
    r"\b(?:information|details|question|answer|response|judge?ments?|conclusions|referenc\w+|perspective)\b", re.I
)
_NARROWS = re.compile(
    r"\b(?:exclud\w+|ex|includ(?:e|ing)(?! the sign)|without|net of|leav(?:e|ing) out|strip\w* out|adjust(?:ed)? for"
    r"|constant[- ]currency|organic\w*|pro[- ]forma|segments?(?! (?:note|table|disclosure|information))|divisions?"
    r"|regions?|categor\w+|subsidiar\w+|(?:percent|percentage|a share|proportion|fraction) of|per[- ]share)\b|% of",
    re.I,
)
_RESTRICTS = re.compile(
    r"\b(?<!-)(?:only|just|alone|solely|specifically|focus\w* on|car(?:e|ing) about|interested in|i meant?|restrict\w*"
    r"|limit\w*(?= (?:it|this|that|to)\b))\b",
    re.I,
)
_CAPITALISED = re.compile(r"(?:(?<=[\w,'])\s+(?=[A-Z])|\b(?=[a-z][A-Z]))([a-z]?[A-Z][\w&]*(?: [A-Z][a-z]+)*)")
_COMMON_CAPITALS = re.compile(
    rf"I|I'\w+|USD?|GAAP|SEC|CFA|CPA|MBA|DCF|WACC|LBO|M&A|FY\w*|Q\d\w*|Form|Inc|Wall|Street|Excel|P&L|{MONTH}",
    re.I,
)


def has_measure(text: str) -> bool:
    return spot_metric(words(directives.without_directives(text))) is not None


def count_measures(text: str) -> int:
    return len(spot_metrics(words(directives.without_directives(text))))


def substance(text: str) -> list[str]:
    """What a text says besides periods, documents, and the form that the answer should take."""
    said = content_words(without_periods(directives.without_directives(text)))
    return [word for word in said if word not in FORM_WORDS]


def restricts(text: str) -> bool:
    """Whether it says outright that only a part is wanted. 'Only the balance sheet' restricts the source instead."""
    of_source = bool(directives.take_statements(text)[0])
    return bool(_NARROWS.search(text) or (_RESTRICTS.search(text) and not of_source)) and bool(substance(text))


def proper_nouns(text: str) -> tuple[str, ...]:
    """Those that may be a segment, a product or a place."""
    found = _CAPITALISED.findall(without_periods(directives.without_directives(text)))
    return tuple(name for name in found if not (_COMMON_CAPITALS.fullmatch(name) or _is_term(name)))


def _is_term(name: str) -> bool:
    """Such as EBITDA, or 'Net Income' in capitals."""
    return read_item(name).is_whole or (name.isupper() and METRIC_WORDS.issuperset(words(name)))


def narrows(text: str) -> bool:
    return restricts(text) or bool(proper_nouns(text))
