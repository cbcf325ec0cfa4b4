"""The first ranker: a small network over measures of overlap, and a weight for each mark. It needs no download."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from pipelines.figures.binding.recall import Option
from pipelines.figures.binding.wanted import Associations

WEIGHTS = Path(__file__).with_name("weights")
"""What training/ranker makes."""


class KeywordRanker:
    def __init__(self, path: Path) -> None:
        with safe_open(path, "numpy") as stored:
            layers = sorted({name.partition(".")[0] for name in stored.offset_keys()})
            self._layers = [(stored.get_tensor(f"{at}.weight").T, stored.get_tensor(f"{at}.bias")) for at in layers]
            self._marks: dict[str, float] = json.loads(stored.metadata()["marks"])
            self.associations: Associations = json.loads(stored.metadata()["associations"])

    def scores(self, options: Sequence[Option]) -> NDArray[np.float64]:
        """Logits, against nought for 'none of them'."""
        values = np.array([option.measures for option in options], np.float32)
        for weight, bias in self._layers[:-1]:
            values = np.maximum(values @ weight + bias, 0)
        weight, bias = self._layers[-1]
        marks = [sum(self._marks.get(mark, 0) for mark in option.marks) for option in options]
        return np.array((values @ weight + bias)[:, 0] + marks, np.float64)


@cache
def keyword_ranker() -> KeywordRanker:
    return KeywordRanker(WEIGHTS / "keywords.safetensors")
