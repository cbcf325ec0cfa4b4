"""The library as one audience sees it: its companies, and one rendition of each filing."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from corpus.model.audience import Audience, Use
from corpus.model.company import Company
from corpus.model.directory import Directory
from corpus.model.document import Document, Form, Standing
from corpus.model.filings import filing_keys
from corpus.model.grouping import by_company
from corpus.model.period import FiscalCalendar, FiscalPeriod
from corpus.model.standing import namesakes, uses

__all__ = ["Catalog", "Directory"]

_EVERYTHING = Audience.maintenance()


class Catalog:
    """Groups visible documents into companies and filings, less those that higher standing sets aside.

    Grouping happens here rather than in the store, so that a private document cannot shape what others are told.
    """

    def __init__(self, documents: Iterable[Document], directory: Directory, audience: Audience = _EVERYTHING) -> None:
        self.directory = directory
        self.renditions = tuple(documents)
        """All that the audience may see, in use or not."""
        self.set_aside: dict[Document, Use] = {}
        """Those that `get` and `company_of` know, but that no other method gives."""
        self._here, self._admits = audience.here, audience.admits
        self._by_id = {document.id: document for document in self.renditions}
        self._company_of: dict[str, Company] = {}
        self._held: dict[str, tuple[Document, ...]] = {}
        self._copies: dict[str, tuple[Document, ...]] = {}
        companies, groups = [], by_company(self.renditions, directory)
        unheard = namesakes(groups, self._here, directory) if self._admits is Use.ALWAYS else set()
        for company, group in groups:
            self._company_of |= dict.fromkeys((document.id for document in group), company)
            if company in unheard:
                self.set_aside |= dict.fromkeys(group, Use.LAST_RESORT)
            else:
                companies.append(company)
                self._held[company.key] = self._one_of_each(group)
        self.companies = tuple(sorted(companies, key=lambda company: company.name))
        self.general = self._one_of_each([d for d in self.renditions if not d.identity.issuer])
        """Documents that belong to no company, newest first."""

    def __deepcopy__(self, memo: object) -> "Catalog":
        return self  # Haystack copies every input; a catalog never changes.

    @cached_property
    def documents(self) -> tuple[Document, ...]:
        """One rendition of every filing, by company and newest first."""
        return (*(document for company in self.companies for document in self.of(company)), *self.general)

    def of(self, company: Company) -> tuple[Document, ...]:
        """One rendition of each of a company's filings, newest first."""
        return self._held.get(company.key, ())

    def get(self, document_id: str) -> Document | None:
        return self._by_id.get(document_id)

    def company_of(self, document: Document) -> Company | None:
        return self._company_of.get(document.id)

    def copies(self, document: Document) -> tuple[Document, ...]:
        """The renditions of a document's filing that are in use, the preferred one first."""
        return self._copies.get(document.id, (document,))

    def has_rendition_of(self, document: Document) -> bool:
        """Whether a document's filing is in use, be it through another copy."""
        return document.id in self._copies

    def outranking(self, document: Document) -> tuple[Document, ...]:
        """The filings that a document is set aside for. Empty if it is in use."""
        company = self.company_of(document) if document in self.set_aside else None
        return tuple(each for each in self.of(company) if each.standing > document.standing) if company else ()

    def removed_with(self, document: Document) -> tuple[Document, ...]:
        """A document and its copies, less any of higher standing: taking out a forgery must leave the real one."""
        return tuple(copy for copy in self.copies(document) if copy.standing <= document.standing)

    def calendar(self, company: Company) -> FiscalCalendar:
        """The fiscal calendar that the company's most authoritative and newest document shows."""
        showing = [document for document in self.of(company) if document.identity.calendar]
        best = max(showing, key=_calendar_weight, default=None)
        return (best and best.identity.calendar) or FiscalCalendar()

    def fiscal(self, document: Document) -> FiscalPeriod | None:
        """The period that a document reports on, named by its company's calendar."""
        company, period = self.company_of(document), document.identity.period
        if company and period and period.exact and document.form is not Form.MARKET:
            return self.calendar(company).locate(period)
        return document.identity.fiscal

    def _one_of_each(self, documents: Sequence[Document]) -> tuple[Document, ...]:
        keys = filing_keys(documents)
        restricted = uses(documents, self._here, lambda document: keys[document.id])
        filings = defaultdict(list)
        for document in sorted(documents, key=self._preference, reverse=True):
            if (use := restricted.get(document.id, Use.ALWAYS)) > self._admits:
                self.set_aside[document] = use
            else:
                filings[keys[document.id]].append(document)
        in_use = {key: tuple(copies) for key, copies in filings.items()}
        self._copies |= {document_id: in_use[key] for document_id, key in keys.items() if key in in_use}
        preferred = (copies[0] for copies in in_use.values())
        return tuple(sorted(preferred, key=lambda d: (d.dated, d.form.authority, d.id), reverse=True))

    def _preference(self, document: Document) -> tuple[object, ...]:
        """By standing. Then a member's copy that was added here, one with prose, with pages to cite, and with tags."""
        is_ours = document.standing is Standing.MEMBER and self._here in document.origin.scopes
        return document.standing, is_ours, not document.is_workbook, bool(document.pages), document.tagged, document.id


def _calendar_weight(document: Document) -> tuple[object, ...]:
    return document.standing > Standing.MEMBER, document.form.is_annual, document.form.authority, document.dated
