"""Fitting the gate on the companies that were held out, reporting on them, and putting the weights in the package.

python -m training.ranker.gate WORK
"""

import json
import pickle
import shutil
import sys
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from corpus.embedding import load_embedder, load_reranker
from pipelines.figures.binding.gate import Field, Gate, of_phrase, shortlist
from pipelines.figures.binding.keywords import WEIGHTS

_MOST_WRONG = 0.01
"""Of all the questions about whole documents."""
_LIKELY = 0.08
_PENALTY = 1.0


def _add_field(example: dict, adapter: Path) -> None:
    scores = np.array(example.get("keyword_scores", []), float)
    kept = example["kept"] = shortlist(scores, example["dated"], example["texts"])
    if kept:
        texts = [example["texts"][at] for at in kept]
        model = np.array(load_reranker(load_embedder(), adapter).scores(example["question"], texts))
        alike = example["alike"][np.ix_(kept, kept)]
        example["field"] = Field(
            scores[kept],
            model,
            example["dated"][kept],
            alike,
            example["stated"][kept],
            of_phrase(example["measures"][kept[0]]),
        )


def _blend(examples: list[dict]) -> tuple[float, ...]:
    """The weights under which the right options are likeliest."""
    lists = []
    for example in examples:
        field, right = example["field"], example["right"][example["kept"]][example["field"].dated]
        inputs = field.inputs[field.dated]
        lists.append((np.vstack([inputs, np.zeros(inputs.shape[1])]), np.append(right, not right.any())))
    weights = np.zeros(lists[0][0].shape[1])
    weights[:2] = 0.5
    for _ in range(12):
        slope, curve = np.zeros(len(weights)), np.eye(len(weights))
        for inputs, right in lists:
            odds = np.exp(inputs @ weights)
            centred = inputs - odds @ inputs / odds.sum()
            slope += odds[right] @ centred[right] / odds[right].sum()
            curve += centred.T * (odds / odds.sum()) @ centred
        weights += np.linalg.solve(curve, slope)
    return tuple(weights.round(4).tolist())


def _logistic(inputs: np.ndarray, right: np.ndarray) -> tuple[float, ...]:
    weights = np.zeros(inputs.shape[1])
    for _ in range(20):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curve = inputs.T * (chances * (1 - chances)) @ inputs + _PENALTY * np.eye(len(weights))
        weights += np.linalg.solve(curve, inputs.T @ (right - chances) - _PENALTY * weights)
    return tuple(weights.round(4).tolist())


def _is_right(gate: Gate, example: dict) -> bool:
    return bool(example["right"][example["kept"][gate.best(example["field"])]])


def _confidence(gate: Gate, example: dict) -> float:
    doubted = "field" not in example or example["doubts"][example["kept"][gate.best(example["field"])]]
    return 0 if doubted else gate.confidence(example["field"])


def fit(examples: list[dict]) -> Gate:
    ranked = [example for example in examples if "field" in example and example["kind"] != "label"]
    gate = Gate(_blend(ranked), likely=_LIKELY)
    signs = np.array([gate.signs(example["field"]) for example in ranked], float)
    gate = replace(gate, weights=_logistic(signs, np.array([_is_right(gate, example) for example in ranked])))
    whole = [example for example in examples if example["kind"] in ("row", "sentence", "absent")]
    wrong = sorted(_confidence(gate, each) for each in whole if "field" in each and not _is_right(gate, each))
    return replace(gate, sure=round(wrong[-int(_MOST_WRONG * len(whole))], 4))


def outcome(gate: Gate, example: dict) -> str:
    """What the asker gets, or the step that loses the figure."""
    if _confidence(gate, example) > gate.sure:
        return "right" if _is_right(gate, example) else "wrong"
    offered = gate.offers(example["field"]) if "field" in example else []
    if example["kind"] == "absent":
        return "needless offer" if offered else "declined"
    if any(example["right"][example["kept"][at]] for at in offered):
        return "offered first" if example["right"][example["kept"][offered[0]]] else "offered"
    return f"lost: {example['lost'] or 'rank'}"


def main(work: Path) -> None:
    examples = pickle.loads((work / "scored.pickle").read_bytes())
    examples = [example for example in examples if example["held_out"]]
    WEIGHTS.mkdir(exist_ok=True)
    for name in ("keywords.safetensors", "adapter.safetensors"):
        shutil.copyfile(work / name, WEIGHTS / name)
    for example in examples:
        _add_field(example, WEIGHTS / "adapter.safetensors")
    (work / "judged.pickle").write_bytes(pickle.dumps(examples))
    gate = fit(examples)
    (WEIGHTS / "gate.json").write_text(json.dumps(asdict(gate)) + "\n")
    companies = sorted({example["company"] for example in examples})
    outcomes: Counter[tuple[str, str]] = Counter()
    for half in (companies[::2], companies[1::2]):  # Each half is judged by a gate that was fitted on the other.
        other = fit([example for example in examples if example["company"] not in half])
        outcomes.update((each["kind"], outcome(other, each)) for each in examples if each["company"] in half)
    for kind, count in Counter(example["kind"] for example in examples).items():
        shares = (f"{name} {number / count:.1%}" for (own, name), number in outcomes.most_common() if own == kind)
        print(f"{kind} ({count}): {', '.join(shares)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
