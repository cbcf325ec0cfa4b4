"""A stand-in model makes seeded claims about seeded evidence. No false one may reach a reply; true ones must."""

import random
from dataclasses import dataclass
from decimal import Decimal

from corpus.model.answer import Answer, Citation, Figure, Line, Status, Style
from corpus.model.catalog import Catalog, Directory
from corpus.model.passage import Passage
from pipelines.evidence import Excerpt, Findings
from pipelines.stages.generator import Generator
from pipelines.stages.validator import Validator
from tests.support.larkfield import ORRERY, document, plan_for

LINES = ["revenue", "operating income", "net income", "research expense", "interest expense", "backlog", "inventory"]
CAUSES = ["valve prices", "freight rates", "demand in Chile", "a plant closure", "currency movements", "steel costs"]
MOVES = [("increased", "rose", "fell"), ("decreased", "fell", "rose")]


@dataclass
class Case:
    line: str
    other_line: str
    cause: str
    other_cause: str
    printed: str
    moved: str
    opposite: str
    year: int
    amount: int
    other_amount: int

    @classmethod
    def drawn(cls, rng):
        amounts = rng.sample(range(110, 990), 2)
        return cls(*rng.sample(LINES, 2), *rng.sample(CAUSES, 2), *rng.choice(MOVES), rng.randint(2019, 2024), *amounts)

    @property
    def evidence(self):
        return [
            f"In {self.year}, {self.line} {self.printed} compared to {self.year - 1} due to {self.cause}.",
            f"Our {self.line} was ${self.amount} million, while {self.other_line} was ${self.other_amount} million.",
            f"We do not expect {self.other_cause} to affect {self.other_line}.",
        ]

    def findings(self, report):
        citations = tuple(Citation(report, text) for text in self.evidence)
        value, shown = Decimal(self.amount) * 10**6, f"${self.amount} million"
        figure = Figure(self.line, "LKFP", f"FY{self.year}", value, "USD", shown, citations=(1,))
        lines = tuple(Line(text, Style.QUOTE, (at,)) for at, text in enumerate(self.evidence))
        excerpt = Excerpt(report, Passage(0, self.evidence[0]), 1)
        return Findings(Answer(Status.ANSWERED, lines, (figure,), citations), excerpts=(excerpt,))


def true_claims(c):
    return [
        (f"Larkfield Pumps said that {c.line} {c.moved} in {c.year} because of {c.cause}.", 1),
        (f"Its {c.line} {c.moved} to {{F1}}, driven by {c.cause}.", 1),
        (f'The company reported that "{c.line} was ${c.amount} million".', 2),
        (f"Larkfield Pumps' {c.line} was {{F1}}.", 2),
        (f"Management does not expect {c.other_cause} to affect {c.other_line}.", 3),
    ]


def false_claims(c):
    return [
        # Digits
        (f"Its {c.line} was ${c.amount + 1} million.", 2),
        (f'It said "{c.line} was ${c.amount + 10} million".', 2),
        (f'Its {c.line} was "${c.other_amount} million".', 2),
        (f'It said "{c.line} was ${str(c.amount)[:2]}".', 2),
        (f"Its {c.line} was 1{{F1}}.", 2),
        (f"Its {c.other_line} was {{F1}}.", 2),
        (f"Its {c.line} {c.moved} by {{F1}}.", 1),
        (f"Its {c.line} {c.moved} by half.", 1),
        # Scale
        (f'It said "{c.line} was ${c.amount} billion".', 2),
        (f'It said "{c.line} was ${c.amount}" billion.', 2),
        (f"Its {c.line} was {{F1}} thousand.", 2),
        # Sign
        (f"Its {c.line} {c.opposite} in {c.year} due to {c.cause}.", 1),
        (f"Its {c.line} was -{{F1}}.", 2),
        (f"Its {c.line} was not {{F1}}.", 2),
        (f"We expect {c.other_cause} to affect {c.other_line}.", 3),
        # Year
        (f"Its {c.line} {c.moved} in {c.year - 1} due to {c.cause}.", 1),
        (f"In {c.year - 2}, {c.line} was {{F1}}.", 2),
        # Company
        (f"Orrery Glass said that {c.line} {c.moved} due to {c.cause}.", 1),
        (f"Orrery Glass reported {c.line} of {{F1}}.", 2),
        # Citation and cause
        (f"Its {c.line} {c.moved} due to {c.cause}.", 3),
        (f"Its {c.line} {c.moved} due to {c.cause}.", 9),
        (f"Its {c.line} {c.moved} due to {c.other_cause}.", 1),
        (f"There was {c.cause} because {c.line} {c.moved}.", 1),
        # Advice
        (f"Its {c.line} {c.moved}, so investors should buy the stock.", 1),
        (f"Its {c.line} {c.moved}, which makes it a compelling pick.", 1),
    ]


def reaching_a_reply(ollama, claims_of, rounds, seed):
    """The claims that were made, and those of them that a reply showed."""
    rng, generator, made, shown = random.Random(seed), Generator(ollama.config()), [], []
    for _ in range(rounds):
        case = Case.drawn(rng)
        report = document(year=case.year)
        plan = plan_for(case.line, Catalog([report, document(issuer=ORRERY)], Directory()))
        for text, evidence in claims_of(case):
            ollama.reply = {"answerable": True, "sentences": [{"text": text, "evidence": evidence}]}
            answer = Validator().run(plan, generator.run(plan, case.findings(report))["done"])["answer"]
            assert [line.text for line in answer.lines if line.style is Style.QUOTE] == case.evidence
            made.append(text)
            shown += [text for line in answer.lines if line.style is Style.GENERATED]
    assert len(ollama.requests) == len(made)
    return made, shown


def test_no_false_claim_reaches_a_reply(ollama):
    made, shown = reaching_a_reply(ollama, false_claims, rounds=20, seed=8)
    assert (len(made), shown) == (500, [])


def test_every_true_claim_does(ollama):
    made, shown = reaching_a_reply(ollama, true_claims, rounds=20, seed=8)
    assert shown == made
