"""What a search service outside is told of a question: public companies' names and our own topic words, no more."""

from corpus.model.audience import Audience
from corpus.model.catalog import Catalog
from corpus.model.company import Company, Issuer
from pipelines.passages.concordance import stemmed
from pipelines.plan import Plan

# Deals, financing and people are left out on purpose: beside a name, such a word would tell what the asker plans.
_TOPICS = (
    "earnings", "revenue", "guidance", "dividend", "products", "prices", "tariffs", "regulation", "recall", "strike",
    "outage", "suppliers", "inflation", "rates", "economy", "oil",
)  # fmt: skip
_NO_COMPANY = "stock market"


def news_query(plan: Plan) -> str | None:
    """None when the question is only about companies that are not known to be public."""
    names = [name for company in plan.companies if (name := _public_name(company, plan.catalog))]
    if plan.companies and not names:
        return None
    asked = stemmed(plan.topic)
    topics = [topic for topic in _TOPICS if stemmed(topic) in asked]
    return " ".join([*(names or [_NO_COMPANY]), *topics, "news"])


def _public_name(company: Company, catalog: Catalog) -> str | None:
    """Its name in a list of listed companies, or in a periodic report with a ticker that the whole workspace sees."""
    directory = catalog.directory
    if listed := directory.find(Issuer(company.name, company.ticker)) or directory.registrant(company.name):
        return listed.name
    for document in catalog.of(company):
        issuer, origin = document.identity.issuer, document.origin
        is_open_report = document.form.is_periodic and Audience.terminal().sees(origin.scopes)
        if issuer and (origin.official or (is_open_report and issuer.ticker)):
            return issuer.short_name
    return None
