"""Turning the words for a period into dates, by a document's own calendar."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from corpus.model.dates import add_months, month_end
from corpus.model.document import Form, Identity
from corpus.model.period import FiscalCalendar, FiscalPeriod, Period
from ingestion.tables.text.period_text import Wording

DRIFT = timedelta(days=10)
"""How far the end of a year of 52 or 53 weeks may fall from the same day of another year."""
_UNDATED_FORMS = (Form.CURRENT, Form.PROXY, Form.REGISTRATION)


@dataclass(frozen=True, slots=True)
class Clock:
    """What a document knows of time."""

    calendar: FiscalCalendar
    reported: Period | None
    """The period that it reports on."""
    today: date | None
    """The day on which it was published."""
    interim: bool
    """It reports on part of a year, so that a bare year need not mean a whole one."""
    undated: Period | None
    """The period of a table that names none, where the form allows that."""
    prospectus: bool
    """It adds interim results to the audited year that it reports on."""

    @classmethod
    def of(cls, identity: Identity) -> "Clock":
        calendar = identity.calendar or _implied_calendar(identity)
        reported = identity.period or (calendar.period(identity.fiscal) if identity.fiscal else None)
        interim = identity.form is Form.QUARTERLY or (
            identity.form in (Form.FOREIGN_INTERIM, Form.RELEASE, Form.DECK)
            and reported is not None
            and calendar.locate(reported).quarter != 4
        )
        day = identity.published_on or (reported.end if reported else None)
        undated = Period(day) if day and identity.form in _UNDATED_FORMS else None
        return cls(calendar, reported, identity.published_on, interim, undated, identity.form is Form.REGISTRATION)

    @property
    def year(self) -> int | None:
        """The fiscal year that the document is in."""
        end = self.reported.end if self.reported and not (self.prospectus and self.today) else self.today
        return self.calendar.locate(Period(end)).year if end else None

    def is_future(self, period: Period) -> bool:
        """Whether a period had not ended when the document was published."""
        if self.today:
            return period.end > self.today + DRIFT
        return self.reported is not None and period.end > add_months(self.reported.end, 3) - DRIFT

    def end_of(self, wording: Wording) -> Period | None:
        """The day on which the period ends, as an instant; None unless the words settle on one."""
        if len(wording.years) > 1:
            return None
        year = wording.years[0] if wording.years else None
        if wording.dates:
            return self._among_dates(wording.dates, year)
        if year is None:
            return None
        if wording.days:
            return self._on_day(wording, year) if len(wording.days) == 1 else None
        if wording.quarters:
            return self._named(year, max(wording.quarters)) if len(set(wording.quarters)) == 1 else None
        if wording.spans == (12,) or not (wording.spans or wording.to_date or self.interim):
            return self._named(year, 4)
        if self.reported and (wording.spans or wording.to_date):
            return self._named(year, self.calendar.locate(self.reported).quarter)
        return self._named(year, 4) if self.year and year < self.year - 1 else None

    def likeliest(self, wording: Wording) -> Period | None:
        """The latest period gone by that the words allow, with what they leave unsaid taken from the report."""
        reported = self.reported or (Period(self.today) if self.today else None)
        if reported is None:
            return None
        this = self.calendar.locate(reported)
        past = [day for day in wording.dates if not self.is_future(Period(day))]
        years = [year for year in wording.years if year <= (self.year or year)]
        year = max(years, default=this.year)
        if past and max(past).year >= max(years, default=0):
            end = Period(max(past))
        elif wording.days and (day := self._on_day(wording, max(years, default=reported.end.year))):
            end = day if years or day.end <= reported.end + DRIFT else replace(day, end=add_months(day.end, -12))
        else:
            quarter = max(wording.quarters, default=4 if wording.spans == (12,) else this.quarter)
            end = reported if (year, quarter) == (this.year, this.quarter) else self._named(year, quarter)
        months = self.months_of(replace(wording, spans=wording.spans[:1]), end)
        return replace(
            end, months=months or (reported.months if self.calendar.locate(end).quarter == this.quarter else 0)
        )

    def months_of(self, wording: Wording, end: Period) -> int | None:
        """The length that the words give to a period ending then; None if several. With none, it can only be a year."""
        if wording.to_date:
            return 3 * self.calendar.locate(end).quarter
        if not wording.spans:
            return 12 if self.calendar.locate(end).quarter == 4 and not self.interim else None
        return wording.spans[0] if len(wording.spans) == 1 else None

    def closing_day(self, day: Period) -> Period:
        """An opening balance on the first of a month is the closing balance of the day before.

        Where years are of 52 or 53 weeks, a period may really end on the first.
        """
        by_months = (self.calendar.year_end + timedelta(days=1)).day == 1
        return Period(day.end - timedelta(days=1)) if day.end.day == 1 and by_months and day != self._close else day

    @property
    def _close(self) -> Period | None:
        return self.reported and Period(self.reported.end)

    def _named(self, year: int, quarter: int) -> Period:
        return self.calendar.period(FiscalPeriod(year, quarter, 0))

    def _among_dates(self, dates: tuple[date, ...], year: int | None) -> Period | None:
        if year is None:
            return Period(dates[0]) if len(dates) == 1 else None
        fiscal = [day for day in dates if self.calendar.locate(Period(day)).year == year]
        if len(fiscal) == 1:
            return Period(fiscal[0])
        if fiscal or len({self.calendar.locate(Period(day)).quarter for day in dates}) > 1:
            return None
        return self._named(year, self.calendar.locate(Period(dates[0])).quarter)

    def _on_day(self, wording: Wording, year: int) -> Period | None:
        month, day = wording.days[0]
        last = month_end(year, month)
        if day > last.day + (month == 2):
            return None
        end = Period(last.replace(day=min(day or last.day, last.day)), exact=bool(day))
        if wording.spans == (3,) and wording.year_first and self.calendar.locate(end).year != year:
            return replace(end, end=add_months(end.end, 12 * (year - self.calendar.locate(end).year)))
        return end


def opening_of(period: Period) -> Period:
    """The instant at which the period before this one closed."""
    return Period(add_months(period.end, -period.months), exact=False)


def months_between(start: date, end: date) -> int:
    """Whole quarters where the days come near them, since quarters of weeks are uneven."""
    months = (end - start).days * 12 / 365.25
    return 3 * round(months / 3) if abs(months - 3 * round(months / 3)) < 0.8 and months > 2 else round(months)


def _implied_calendar(identity: Identity) -> FiscalCalendar:
    period, fiscal = identity.period, identity.fiscal
    if period and fiscal:
        return FiscalCalendar(add_months(period.end, 3 * (4 - fiscal.quarter)), fiscal.year)
    return FiscalCalendar.ending(period.end) if period and period.months == 12 else FiscalCalendar()
