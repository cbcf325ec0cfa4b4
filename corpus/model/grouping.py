"""Which documents are of one company.

The most trusted speak first. A later document joins a company that is there, or founds one, but never makes one
company of two that their own filings keep apart, and never lends a company another's name or ticker.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass, field, replace
from itertools import combinations

from corpus.model.company import Company, Issuer, name_key
from corpus.model.directory import Directory
from corpus.model.document import Document, Form, Standing

_BY_OTHERS = (Form.NEWS, Form.TEAM, Form.ANALYST_REPORT, Form.MARKET)


@dataclass(frozen=True, slots=True)
class _Claim:
    """Who some documents say that their company is."""

    issuer: Issuer
    listed: Company | None
    standing: Standing
    own: bool
    """The company wrote them itself."""

    @property
    def names(self) -> tuple[str, ...]:
        names = (self.listed.name if self.listed else "", self.issuer.name)
        return tuple(filter(None, map(name_key, names)))

    @property
    def tickers(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.listed.ticker if self.listed else None, self.issuer.ticker)))

    @property
    def ciks(self) -> tuple[int, ...]:
        return (self.issuer.cik,) if self.issuer.cik else ()

    @property
    def keys(self) -> tuple[Hashable, ...]:
        """The surest first. Tickers pass from one company to another, and are mistyped."""
        return *self.ciks, *self.names, *self.tickers

    @property
    def trusted(self) -> bool:
        return self.standing > Standing.MEMBER

    def is_apart_from(self, other: "_Claim") -> bool:
        """A company may change its name, its ticker or its registration, but not two of them without a shared CIK."""
        pairs = ((self.ciks, other.ciks), (self.names, other.names), (self.tickers, other.tickers))
        differing = sum(bool(ours and theirs) and set(ours).isdisjoint(theirs) for ours, theirs in pairs)
        is_listed_apart = bool(self.listed and other.listed) and self.listed != other.listed
        return set(self.ciks).isdisjoint(other.ciks) and (differing > 1 or is_listed_apart)


@dataclass(eq=False, slots=True)
class _Group:
    naming: list[_Claim] = field(default_factory=list)
    """The claims that have a say in what the company is called, its founder first."""
    documents: list[Document] = field(default_factory=list)

    @property
    def founder(self) -> _Claim:
        return self.naming[0]

    def outranks(self, claim: _Claim) -> bool:
        return self.founder.trusted and not claim.trusted

    def contradicts(self, claims: Iterable[_Claim]) -> bool:
        return any(claim.is_apart_from(other) for claim in claims for other in self.naming)

    def is_named_by(self, claim: _Claim) -> bool:
        """Somebody else's word only fills a gap."""
        names = {key for each in self.naming for key in each.names}
        tickers = {key for each in self.naming for key in each.tickers}
        pairs = ((names, claim.names), (tickers, claim.tickers))
        agrees = all(not (held and said) or not held.isdisjoint(said) for held, said in pairs)
        return not self.outranks(claim) and (claim.own or agrees)


def by_company(documents: Iterable[Document], directory: Directory) -> list[tuple[Company, list[Document]]]:
    """Each company under all its names, with its documents. Those that name no company are left out."""
    groups: dict[_Group, None] = {}
    owners: dict[Hashable, _Group] = {}
    for claim, claiming in _claims(documents, directory).items():
        met = list(dict.fromkeys(owners[key] for key in claim.keys if key in owners))
        # A member's copy under a CIK and a ticker of its own must not become a rival of the same name.
        group = next((each for each in met if each.outranks(claim) or not each.contradicts([claim])), _Group())
        groups[group] = None
        group.documents += claiming
        if group.naming and not group.is_named_by(claim):
            continue
        group.naming.append(claim)
        for other in met:
            if other is not group and _may_join(claim, group, other):
                group.naming += other.naming
                group.documents += other.documents
                owners |= {key: group for key, owner in owners.items() if owner is other}
                del groups[other]
        for key in claim.keys:
            owners.setdefault(key, group)
    return [(_company(group, owners), group.documents) for group in groups]


def _claims(documents: Iterable[Document], directory: Directory) -> dict[_Claim, list[Document]]:
    """In the order in which they are heard."""

    def weight(document: Document) -> tuple[object, ...]:
        is_own = document.form not in _BY_OTHERS
        trusted = document.standing > Standing.MEMBER
        return trusted and is_own, is_own, document.standing, document.form.authority, document.dated

    saying = defaultdict(list)
    for document in sorted(documents, key=weight, reverse=True):
        if issuer := document.identity.issuer:
            saying[issuer, document.standing, document.form not in _BY_OTHERS].append(document)
    claims: dict[_Claim, list[Document]] = defaultdict(list)
    for (issuer, standing, is_own), each in saying.items():
        listed = directory.find(issuer)
        is_other_ticker = listed and issuer.ticker and issuer.ticker not in (listed.ticker, *listed.aliases)
        if is_other_ticker and (not is_own or directory.by_ticker(issuer.ticker or "")):
            issuer = replace(issuer, ticker=None)
        claims[_Claim(issuer, listed, standing, is_own)] += each
    bridges = _bridges(claims)
    return {claim: claims[claim] for claim in sorted(claims, key=bridges.__contains__)}


def _bridges(claims: Collection[_Claim]) -> set[_Claim]:
    """Those that give one company's name and another's ticker. They are heard last, however new they are."""
    sharing = defaultdict(list)
    for claim in claims:
        for key in claim.keys if claim.own else ():
            sharing[key].append(claim)

    def is_bridge(claim: _Claim) -> bool:
        met = {other for key in claim.keys for other in sharing[key] if other.standing >= claim.standing}
        return any(one.is_apart_from(other) for one, other in combinations(met - {claim}, 2))

    return set(filter(is_bridge, claims))


def _may_join(claim: _Claim, group: _Group, other: _Group) -> bool:
    """Whether a claim that names two groups shows them to be one company."""
    both_have_filed = group.founder.own and other.founder.own
    return not (other.outranks(claim) or other.contradicts(group.naming) or (both_have_filed and not claim.own))


def _company(group: _Group, owners: dict[Hashable, _Group]) -> Company:
    """Gather the names that a company's documents and the directory give it, less those that are another's."""
    issuers = [claim.issuer for claim in group.naming]
    tickers = [issuer.ticker for issuer in issuers if issuer.ticker and owners[issuer.ticker] is group]
    names = [each.short_name for each in issuers if owners.get(name_key(each.name) or each.ticker) is group]
    listed = (claim.listed for claim in group.naming if claim.listed and owners[claim.names[0]] is group)
    company = next(listed, Company(issuers[0].short_name))
    return replace(
        company,
        ticker=company.ticker or next(iter(tickers), None),
        cik=next((issuer.cik for issuer in issuers if issuer.cik), company.cik),
        aliases=tuple(dict.fromkeys((*company.aliases, *names, *tickers))),
    )
