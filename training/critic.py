"""Fits the critic's weights: what a model's impression of a passage adds to the usual signs.

Run `python -m training.critic MODEL`, with the `critic` extra and the sample texts in `../shared`.
"""

import sys

import msgspec
import numpy as np

from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.signs import scale
from mummery_engine.scenes.clarity import clarity_signs
from mummery_engine.scenes.critic import WEIGHTS, fitted_weights, impressions
from mummery_engine.scenes.language_model import LanguageModel
from mummery_engine.scenes.runs import Runs
from mummery_engine.scenes.wording.spelling import spell
from training.examples import Group, column, groups
from training.ridge import fit

_EVERY = 2  # of the passages: the next one shares three of its speeches
_BATCH = 4
_RESTRAINT = 8000.0
_MARKS_OF_LEANING = 2
_DIGITS = 4


def _examples(group: Group, model: LanguageModel) -> tuple[Array, Array]:
    """Return impressions, and by how much the signs miss `start` and `whole` together."""
    rows = group.passages[::_EVERY]
    runs = group.runs(rows)
    clarity = scale("whole").weigh(clarity_signs(runs)).sum(axis=0)
    foreseen = clarity - _MARKS_OF_LEANING * runs.leans[0]
    return _impressions(runs, model), column(rows, "start") + column(rows, "whole") - foreseen


def _impressions(runs: Runs, model: LanguageModel) -> Array:
    texts = [
        [spell(runs.corpus, range(*stretch))[0] for stretch in zip(starts, stops, strict=True)]
        for starts, stops in zip(runs.starts.T, runs.stops.T, strict=True)
    ]
    batches = (texts[at : at + _BATCH] for at in range(0, len(texts), _BATCH))
    return np.vstack([impressions(model, batch) for batch in batches])


def main(name: str) -> None:
    """Fit a model's weights, and keep those of the others."""
    model = LanguageModel(name)
    tables, misses = zip(*(_examples(group, model) for group in groups()), strict=True)
    every = np.vstack(tables, dtype=float)
    weights, explained = fit(tables, misses, _RESTRAINT * every.var(axis=0))
    fitted = [
        float(f"{weight:.{_DIGITS}g}") for weight in (-every.mean(axis=0) @ weights, *weights)
    ]
    WEIGHTS.write_bytes(msgspec.json.encode(fitted_weights() | {name: fitted}) + b"\n")
    print(f"{name}: {len(every)} examples, R² {explained:.2f} of what the signs leave")


if __name__ == "__main__":
    main(sys.argv[1])
