"""The period of each figure in a sentence, and the words in which to ask for it."""

import re
from calendar import month_name
from collections.abc import Sequence
from dataclasses import dataclass, replace

from corpus.model.period import FiscalPeriod
from corpus.text.periods import Mention
from corpus.text.when import When
from pipelines.checking.clauses import Clause
from pipelines.checking.sentence import Sentence
from pipelines.checking.wording import COMPARATOR, SEQUENTIAL, Role

_COMPARED = re.compile(rf"\b(?:{COMPARATOR}|than|over|since)\s+(?:in |that of )?(?:the )?$", re.I)
_YEAR, _QUARTER = 4, 1


@dataclass(frozen=True, slots=True)
class Dating:
    period: When
    since: When | None = None
    """What a change is measured from, where the sentence says."""


def sentence_period(sentence: Sentence, standing: When) -> When:
    """The period that a sentence without figures, such as a heading, sets for what follows."""
    placed = [period for period in sentence.periods if "year" in period.fields or "quarter" in period.fields]
    return _placed(placed[:1], standing) if placed else standing


def date_clauses(sentence: Sentence, clauses: Sequence[Clause], roles: Sequence[Role], standing: When) -> list[Dating]:
    """A figure that names no period takes that of its nearest neighbour on the same side of the comparison."""
    since = [[p for p in c.periods if _COMPARED.search(sentence.text, 0, p.start)] for c in clauses]
    own = [
        [period for period in clause.periods if role is not Role.CHANGE or period not in bases]
        for clause, role, bases in zip(clauses, roles, since, strict=True)
    ]
    datings: list[Dating] = []
    for index, (clause, role) in enumerate(zip(clauses, roles, strict=True)):
        main = _placed(_nearest(own, index, [other is not Role.BASE for other in roles]), standing)
        if role is Role.BASE:
            named = _nearest(own, index, [other is Role.BASE for other in roles])
            datings.append(Dating(main if clause.companies and not own[index] else _earlier(named, main, sentence)))
        elif role is Role.CHANGE and (named := since[index] or _base_that_follows(own, roles, index)):
            datings.append(Dating(main, _earlier(named, main, sentence)))
        else:
            sequential = role is Role.CHANGE and SEQUENTIAL.search(clause.before + clause.after)
            datings.append(Dating(main, _stepped_back(main, _QUARTER) if sequential else None))
    return datings


def _nearest(own: Sequence[list[Mention]], index: int, eligible: Sequence[bool]) -> list[Mention]:
    order = (*range(index, -1, -1), *range(index + 1, len(own)))
    return next((own[other] for other in order if eligible[other] and own[other]), [])


def _base_that_follows(own: Sequence[list[Mention]], roles: Sequence[Role], index: int) -> list[Mention]:
    """'Up 6% from $2 billion in the first quarter' measures the change from that quarter."""
    return own[index + 1] if roles[index + 1 : index + 2] == [Role.BASE] else []


def _placed(mentions: Sequence[Mention], standing: When) -> When:
    """'The quarter', 'Q1' and 'a year earlier' are completed from the period that stands."""
    fields = {key: value for mention in reversed(mentions) for key, value in mention.fields.items()}
    when = Mention(0, 0, fields).when
    if when.year or when.month or "newest" in fields:
        return when if when.year or not when.month or standing.month else replace(when, year=standing.year)
    if when.back:
        return _stepped_back(standing, when.back)
    if when.quarter:
        return replace(when, year=standing.year)
    if when.to_date or (when.months and when.months != standing.months):
        quarter = standing.quarter if standing.months != 12 else None
        return replace(standing, quarter=quarter, months=when.months, to_date=when.to_date, back=0)
    return standing


def _earlier(mentions: Sequence[Mention], main: When, sentence: Sentence) -> When:
    """The period compared with: the one named, or else the one before."""
    if all(mention.is_loose or "newest" in mention.fields for mention in mentions):
        last_quarter = any(m.fields.get("months") == 3 and "newest" in m.fields for m in mentions)
        return _stepped_back(main, _QUARTER if last_quarter or SEQUENTIAL.search(sentence.text) else _YEAR)
    when = _placed(mentions, main)
    if (
        when.quarter
        and not any("year" in m.fields for m in mentions)
        and when.year
        and when.quarter > (main.quarter or 4)
    ):
        return replace(when, year=when.year - 1)
    return when


def _stepped_back(when: When, quarters: int) -> When:
    return replace(when, back=when.back + quarters)


def period_words(when: When) -> str:
    """Words that the question parser reads back as the same period. Empty for the newest."""
    if when.back and when.year and not when.month:
        earlier = FiscalPeriod(when.year, when.quarter or 4).shifted(-when.back)
        when = replace(when, year=earlier.year, quarter=earlier.quarter, back=0)
    year = f"{'calendar ' if when.calendar else 'FY'}{when.year}" if when.year else ""
    if when.month:
        day = f"{month_name[when.month]} {f'{when.day}, ' if when.day else ''}"
        dated = f"{day}{year if when.fiscal else when.year or ''}".strip(", ")
        words = f"{when.months} months ended {dated}" if when.months else f"as of {dated}"
    else:
        words = f"{_span_words(when)} {year}"
    back = f" {when.back} quarters earlier" if when.back else ""
    return f"{words}{' year to date' * when.to_date}{back}".strip()


def _span_words(when: When) -> str:
    match when.months, when.quarter:
        case 12, 4:
            return "" if when.year else "last fiscal year"
        case 12, quarter:
            return f"TTM Q{quarter}" if quarter else "TTM"
        case 6, 4:
            return "H2"
        case (6 | 9) as months, _:
            return f"first {months} months"
        case 0, 4:
            return "year-end"
        case 3, None:
            return "latest quarter"
    return f"Q{when.quarter}" if when.quarter else ""
