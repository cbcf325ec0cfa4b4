"""A message as the tagger reads it, in the notation of its training examples."""

from itertools import groupby

from pipelines.language.companies import Named
from pipelines.language.tagger import HEADS, OUTSIDE, Tagged

_STAND_INS = ("Acme", "Bolt", "Cog", "Dyna", "Echo")


def as_example(tagged: Tagged) -> str:
    """'figure growth | Acme [a revenue] in 2024'. Companies get the names that the examples use."""
    companies = list(dict.fromkeys(span.value.company.key for span in tagged.spans if isinstance(span.value, Named)))
    marked, end = "", 0
    for role, run in groupby(zip(tagged.spans, _phrases(tagged), strict=True), key=lambda pair: pair[1]):
        for at, (span, _) in enumerate(run):
            named = isinstance(span.value, Named) and companies.index(span.value.company.key)
            text = span.text.strip("[]") if named is False else _STAND_INS[named % len(_STAND_INS)]
            opening = f"[{role[0]} " if at == 0 and role[0] != OUTSIDE else ""
            marked, end = f"{marked}{tagged.text[end : span.start]}{opening}{text}", span.end
        marked += "]" * (role[0] != OUTSIDE)
    labels = " ".join(label for label in map(tagged.label, HEADS) if label != "none")
    return f"{labels} | {' '.join(marked.split())}"


def _phrases(tagged: Tagged) -> list[tuple[str, int]]:
    """For each span, the role that its phrase opens with, and where. Only a phrase's first span has the plus."""
    phrases: list[tuple[str, int]] = []
    for at, role in enumerate(tagged.roles):
        goes_on = phrases and role == phrases[-1][0].rstrip("+")
        phrases.append(phrases[-1] if goes_on else (role, at))
    return phrases
