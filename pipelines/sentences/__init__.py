"""The figures that sentences state, as facts.

context = context_of(document, passages, calendar)
for sentence in sentences_with_amounts(document, passages):
    for measure in figures_in(sentence, context):
        ...  # One fact for each period.
"""

from pipelines.sentences.documents import Context, Sentence, context_of, sentences_with_amounts
from pipelines.sentences.facts import StatedFact, figures_in

__all__ = ["Context", "Sentence", "StatedFact", "context_of", "figures_in", "sentences_with_amounts"]
