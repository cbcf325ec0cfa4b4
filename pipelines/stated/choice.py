"""Choosing the one statement that answers, or none."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal

from corpus.model.company import Company
from corpus.model.document import Document, Form
from corpus.model.fact import Basis
from corpus.model.fact import Statement as Table
from corpus.model.passage import Section
from corpus.model.period import FiscalPeriod, Period
from corpus.store.library import Library
from corpus.text.when import When
from pipelines.passages.speakers import speakers_meant
from pipelines.placing import newest_period, place, published_in
from pipelines.plan import Plan
from pipelines.stated.parts import SEGMENT, part_names
from pipelines.stated.reading import Statement, statements
from pipelines.stated.terms import BALANCES, EVENTS, LEVELS, is_headline, metrics_of, proper_terms, qualifiers_of, terms
from pipelines.stated.timing import Clock, Time
from pipelines.stated.wanted import Kind, Wanted, distance, kind_of, share_class

_MOST_DOCUMENTS = 12
_CENTS = 2
_RECENT = timedelta(days=360)
_PAY = re.compile(r"\b(?:salary|bonus|retainer)\b")
_DAY_DRIFT = timedelta(days=7)  # A 52/53-week year ends within this of the day that the calendar gives.
_QUARTERS_AHEAD, _QUARTERS_BACK = 8, 12
_OUTSIDERS = frozenset({Form.NEWS, Form.MARKET, Form.ANALYST_REPORT, Form.TEAM})
_NAMED_ONLY = frozenset({Form.ANALYST_REPORT, Form.TEAM})


class Chooser:
    """Finds one wanted figure in one company's documents."""

    def __init__(self, plan: Plan, library: Library, company: Company, wanted: Wanted) -> None:
        self._plan, self._library, self._company, self._wanted = plan, library, company, wanted
        self._calendar = plan.catalog.calendar(company)

    def choose(self, when: When | None, documents: Sequence[Document]) -> Statement | None:
        """The best document that states the figure decides, and only if it does not contradict itself."""
        asked = place(when, self._plan.catalog, self._company) if when else None
        fitting: list[tuple[Statement, int]] = []
        for document in self._worth_reading(documents, asked):
            if not any(self._outdoes(statement, document, asked) for statement, _ in fitting):
                fitting += (each for each in self._candidates(document) if self._is_then(each[0], when, asked))
        if not fitting:
            return None
        best = max(self._rank(statement) for statement, _ in fitting)
        rivals = [(statement, far) for statement, far in fitting if self._rank(statement) == best]
        nearest = min(far for _, far in rivals)
        chosen = self._agreed([statement for statement, far in rivals if far == nearest])
        if chosen and chosen.document.form is Form.CALL and not chosen.mention.forward:
            written = (each for each, far in fitting if far <= nearest and self._rank(each)[0] == best[0])
            chosen = next((each for each in written if _is_rounded_to(each, chosen)), chosen)
        return (
            None if chosen is None or self._lacks_its_scale(chosen) or self._defers_to_a_statement(chosen) else chosen
        )

    def _outdoes(self, statement: Statement, document: Document, asked: FiscalPeriod | None) -> bool:
        """Whether nothing in the document could rank above the statement, so that it need not be read."""
        if self._wanted.forward:
            return self._reported(document).lasting(0) < self._reported(statement.document).lasting(0)
        if statement.document.form is Form.CALL and document.form is Form.RELEASE:
            return False  # The release may print exactly what the speaker rounded.
        if asked:
            return document.form.authority <= statement.document.form.authority
        return document.dated < self._end(statement) - _DAY_DRIFT

    def _end(self, statement: Statement) -> date:
        time = statement.time
        if time and time.day:
            return time.day
        return self._calendar.period(time.fiscal if time else self._reported(statement.document)).end

    def _worth_reading(self, documents: Sequence[Document], asked: FiscalPeriod | None) -> list[Document]:
        own = [d for d in documents if d.form not in _OUTSIDERS - _NAMED_ONLY.intersection(self._plan.forms)]
        if asked:
            first = asked.shifted(-_QUARTERS_AHEAD if self._wanted.forward else -1).lasting(0)
            own = [document for document in own if first <= self._reported(document) <= asked.shifted(_QUARTERS_BACK)]
            own.sort(key=lambda document: abs(document.dated - self._calendar.period(asked).end))
        return own[:_MOST_DOCUMENTS]

    def _reported(self, document: Document) -> FiscalPeriod:
        """The period that a document reports on, or else the last to end before it."""
        if fiscal := self._plan.catalog.fiscal(document):
            return fiscal.lasting(3) if document.form is Form.CALL else fiscal
        last = self._calendar.locate(Period(document.dated, 3))
        last = last.shifted(-1) if self._calendar.period(last).end >= document.dated else last
        return FiscalPeriod(last.year - (last.quarter < 4)) if document.form is Form.PROXY else last

    def _candidates(self, document: Document) -> Iterator[tuple[Statement, int]]:
        plan, wanted = self._plan, self._wanted
        passages = self._library.passages(document.id, plan.request.audience)
        labelled = plan.speakers and any(passage.speaker for passage in passages)
        speakers = speakers_meant(plan.speakers, passages) if labelled else None
        clock = Clock(self._calendar, self._reported(document))
        for statement in statements(document, passages, wanted.printed, clock):
            # All that a prospectus says of its offering lies ahead, so nobody asks for it as guidance.
            right_way = statement.mention.forward == wanted.forward or (
                document.form is Form.REGISTRATION and statement.mention.forward and not wanted.is_line_item
            )
            right_way = right_way or (document.form is Form.CURRENT and _is_a_term_of_pay(statement))
            far = distance(statement, wanted, self._company) if right_way or wanted.idiom_of(statement) else None
            if far is None or self._is_under_another_part(statement):
                continue
            if speakers is None or statement.passage.speaker in speakers:
                yield statement, far + (statement.passage.section is Section.QUESTIONS)  # A script outranks an aside.

    def _is_under_another_part(self, statement: Statement) -> bool:
        """Under the heading of a segment that was not asked about, even 'total backlog' is only the segment's."""
        headings = {terms(heading) - SEGMENT for heading in statement.passage.heading.split(" > ")}
        others = {heading for heading in headings if not heading & self._wanted.terms}
        facts = self._library.facts(statement.document.id, self._plan.request.audience) if others else ()
        return not others.isdisjoint(part_names(facts))

    def _lacks_its_scale(self, statement: Statement) -> bool:
        """Some filers say once that all amounts are in millions, and then write '$618,538' in their sentences."""
        amount, document = statement.mention.amount, statement.document
        if kind_of(statement.mention) is not Kind.MONEY or amount.scale or amount.decimals == _CENTS:
            return False
        facts = self._library.facts(document.id, self._plan.request.audience) if document.form.is_periodic else ()
        return any(fact.scale and fact.statement is Table.BALANCE for fact in facts)

    def _defers_to_a_statement(self, statement: Statement) -> bool:
        """A headline that a financial statement prints is not taken from the prose beside it.

        There it is rounded at best, and at worst a part's or the continuing operations' under the same name.
        """
        wanted = self._wanted
        if wanted.forward or wanted.growth or wanted.provisos or wanted.basis is Basis.ADJUSTED:
            return False
        headlines = [metric for metric in metrics_of(wanted.terms) if is_headline(metric)]
        if not headlines or qualifiers_of(wanted.required):
            return False
        facts = self._library.facts(statement.document.id, self._plan.request.audience)
        return any(fact.statement in headlines[0].statements for fact in facts)

    def _is_then(self, statement: Statement, when: When | None, asked: FiscalPeriod | None) -> bool:
        if (idiom := self._wanted.idiom_of(statement)) and idiom.is_event:
            return self._happened_in(statement, when) if when else not (idiom.lapses and self._is_old(statement))
        if when is None and statement.mention.forward:
            return self._still_stands(statement)
        if when is None:
            timeless = kind_of(statement.mention) is Kind.COUNT or self._wanted.terms & proper_terms(statement.sentence)
            return statement.time is not None and bool(timeless or not self._is_old(statement))
        if when.is_a_date and not statement.dated and statement.document.form in (Form.CURRENT, Form.REGISTRATION):
            return published_in(statement.document, when, self._plan.catalog) and not self._wanted.is_line_item
        if statement.time is None:
            return False
        fiscal, day = statement.time.fiscal, statement.time.day
        if when.year is None and when.back == 0 and (statement.mention.forward or self._plan.document_period):
            return self._is_named(statement.time, when)
        if when.on and day and fiscal.months <= 1:
            return day == when.on
        if when.month and not when.day and not when.months and day and fiscal.months <= 1:
            return day.month == when.month and when.year in (None, day.year)
        if asked is None or (fiscal.year, fiscal.quarter) != (asked.year, asked.quarter):
            return False
        if when.on and abs(self._calendar.period(fiscal).end - when.on) > _DAY_DRIFT:
            return False
        if fiscal.months == 1:
            return self._is_level(statement) and self._ends_a_quarter(statement.time)
        if fiscal.months == 0:  # A flow 'as of' a day is a running total.
            return statement.mention.forward or self._is_level(statement) or not self._wanted.is_line_item
        return fiscal.months == asked.months or self._is_level(statement)

    def _is_old(self, statement: Statement) -> bool:
        """Whether it is from well before the newest report, and so is no answer to a question about the present."""
        newest = newest_period(self._plan.catalog, self._company)
        now = self._calendar.period(newest or self._reported(statement.document)).end
        return not self._plan.document_period and now - self._end(statement) > _RECENT

    def _happened_in(self, statement: Statement, when: When) -> bool:
        """A deal is placed by its year. A dividend needs its month, or it would pass for the year's total."""
        day = statement.occasion.day if statement.occasion else None
        if day is None and statement.document.form in (Form.CURRENT, Form.REGISTRATION):
            day = statement.document.identity.published_on
        if day is None or when.year != day.year:
            return False
        return when.month == day.month if when.month else when.months == 12 and "/" not in statement.mention.amount.unit

    def _still_stands(self, statement: Statement) -> bool:
        """Guidance for a period that has been reported on is given only if its period or document is named."""
        newest = newest_period(self._plan.catalog, self._company)
        time, plan = statement.time, self._plan
        if time is None or time.fiscal.months <= 1 or newest is None or plan.document_period:
            return True
        return time.fiscal > newest.lasting(12)

    def _is_named(self, time: Time, when: When) -> bool:
        """'The December quarter' and 'the full year' are whichever the document speaks of."""
        fiscal = time.fiscal
        month = (self._calendar.period(fiscal).end - _DAY_DRIFT).month
        same_length = when.months in (None, 0, fiscal.months) or fiscal.months == 0
        return same_length and when.month in (None, month) and when.quarter in (None, fiscal.quarter)

    def _ends_a_quarter(self, time: Time | None) -> bool:
        if time is None or time.day is None:
            return False
        return abs(self._calendar.period(time.fiscal).end - time.day) <= _DAY_DRIFT

    def _is_level(self, statement: Statement) -> bool:
        """A balance or a count of what exists, which is the same for a year and for its last quarter."""
        metrics, asked = metrics_of(self._wanted.terms), self._wanted.terms
        counted = kind_of(statement.mention) is Kind.COUNT and bool(asked & LEVELS) and not asked & EVENTS
        balance = bool(asked & BALANCES) or (bool(metrics) and all(metric.stock for metric in metrics))
        return not self._wanted.growth and (counted or balance)

    def _rank(self, statement: Statement) -> tuple[object, ...]:
        """For guidance, the newest document and its nearest period. Otherwise the newest period, then authority."""
        document = statement.document
        fiscal = statement.time.fiscal if statement.time else self._reported(document)
        end = self._end(statement)
        if statement.mention.forward:
            written = document.form is not Form.CALL
            return self._reported(document).lasting(0), written, document.dated, document.id, -end.toordinal()
        span = 0 if self._is_level(statement) else -fiscal.months
        near = -abs((document.dated - end).days)
        is_period = fiscal.months > 1 or self._ends_a_quarter(statement.time)
        closing = self._calendar.period(fiscal).end if is_period else end
        return closing, document.form.authority, near, document.id, span

    def _agreed(self, rivals: Sequence[Statement]) -> Statement | None:
        """The most exact, if all agree. A total that is said first and is the largest outranks its unnamed parts."""
        largest = max(rivals, key=lambda statement: abs(statement.mention.amount.value))
        exact = min(rivals, key=lambda statement: (statement.mention.amount.precision, not statement.dated))
        if all(_agree(exact, other) for other in rivals):
            return exact
        wanted = self._wanted
        is_total = wanted.kind in (Kind.MONEY, Kind.COUNT) and not qualifiers_of(wanted.terms)
        alone = sum(statement.sentence == largest.sentence for statement in rivals) == 1
        by_class = all(kind_of(each.mention) is Kind.COUNT and share_class(each.mention.tail) for each in rivals)
        return (
            largest if wanted.wants_largest or by_class or (is_total and alone and _agree(largest, rivals[0])) else None
        )


def _is_a_term_of_pay(statement: Statement) -> bool:
    """What an 8-K says that an officer will be paid is agreed, not forecast."""
    return bool(_PAY.search(f"{statement.mention.subject} {statement.mention.tail}"))


def _is_rounded_to(exact: Statement, spoken: Statement) -> bool:
    """Whether 'over 72,400' or '$4.5 billion' is a rounding of the other figure."""
    fine, rough = exact.mention.amount, spoken.mention.amount
    zeros = Decimal(1).scaleb(int(rough.value.normalize().as_tuple().exponent))
    step = rough.precision if rough.scale or rough.decimals else zeros
    slack = step if spoken.mention.roughly else step / 2
    return exact.document != spoken.document and fine.precision < step and abs(fine.value - rough.value) <= slack


def _agree(one: Statement, other: Statement) -> bool:
    """Whether one could be the other rounded."""
    first, second = one.mention.amount, other.mention.amount
    slack = 0 if one.sentence == other.sentence else max(first.precision, second.precision) / 2
    pairs = zip(first.values, second.values, strict=False)
    return len(first.values) == len(second.values) and all(abs(a - b) <= slack for a, b in pairs)
