"""Lets a small language model choose among the chain's candidates. It never writes a word."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np

from mummery_engine.background import Progress
from mummery_engine.corpus.arrays import Array
from mummery_engine.errors import CriticError
from mummery_engine.lines import Line, Speech
from mummery_engine.scenes.language_model import LanguageModel
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.voicing import Option, Voiced, next_wording
from mummery_engine.scenes.wording.extracts import Wording

WEIGHTS = Path(__file__).with_name("critic.json")

_REMEMBERED = 6  # speeches
_VARIANTS = 8
_WHIM = 4
_USUAL_NATS = 3.0  # for one token
_PER_MARK = 8.0
_PER_NAT_OF_A_PASSAGE = 0.2
_PER_NAT_OF_WORDING = 0.6
_PER_NAT_GAINED = 1.0
_PER_NAT_ALONE = 1.2
_GAIN = (-2, 3)  # nats for one token; with more, the choice would drift to echoes

# A speech that is likelier after a question than after a silence answers something unseen.
_QUESTION = '"Did you say that to him?"\n'
_OPENING = "Chapter One\n"
_SILENCE = f"{_OPENING}They had been sitting in silence for some time.\n"


class Critic:
    """Judges which passages stand alone best, and which wording of each speech reads best."""

    reach = 3
    """How many times the usual stretch of the corpus a scene is chosen from."""

    flow = 0.25
    """How much of `Stage.flow` it keeps. The rest costs a scene more sense than it adds."""

    options = 8
    """How many answers to be shown, when a scene goes a speech at a time."""

    def __init__(self, model: LanguageModel, weights: Array | None) -> None:
        """`weights` turn this model's impression of a passage into marks, if it has been fitted."""
        self._model, self._weights = model, weights

    def merits(self, passages: Sequence[Voiced]) -> list[float]:
        """Return how much better each passage stands alone than the usual signs foresee."""
        texts = [[speech.text for speech in own.speeches()] for own in passages]
        if self._weights is not None:
            marks = impressions(self._model, texts) @ self._weights[1:] + self._weights[0]
            return [_PER_MARK * mark for mark in marks.tolist()]
        likelihoods = self._model.likelihoods(_SILENCE, [*map(_quoted, texts)])
        return [_PER_NAT_OF_A_PASSAGE * _fluency(tokens) for tokens in likelihoods]

    def choose(self, stage: Stage, options: Sequence[Option]) -> Option:
        """Return the answer that best follows, or stands alone."""
        starts = [_quoted([option.voiced.speeches()[0].text]) for option in options]
        usual = self._model.likelihoods(_QUESTION, starts)
        gains = _PER_NAT_ALONE * self._gains(_SILENCE, usual, starts)
        if stage.last:
            context = _transcript(stage.shown, _REMEMBERED)
            gains += _PER_NAT_GAINED * self._gains(context, usual, starts)
        return options[int(np.argmin([option.cost for option in options] - gains))]

    def _gains(self, context: str, usual: list[list[float]], texts: list[str]) -> Array:
        """Return how many nats likelier than `usual` a context makes each text, for its length."""
        pairs = zip(self._model.likelihoods(context, texts), usual, strict=True)
        gains = [np.subtract(own, other).clip(*_GAIN) for own, other in pairs]
        typical = np.concatenate(gains).mean()
        return np.array([(own - typical).sum() for own in gains])

    def polished(self, stage: Stage, voiced: Voiced) -> Voiced:
        """Return a passage with the most fluent of several wordings for each speech."""
        chosen: list[Wording] = []
        lines = list(stage.shown)
        for rewording, usual in zip(voiced.rewordings, voiced.wordings, strict=True):
            drawn = (
                next_wording(stage, voiced.rewordings, chosen, _WHIM) for _ in range(_VARIANTS)
            )
            wordings = list({own.words: own for own in (*drawn, usual) if own}.values())
            speeches = [rewording.speech(own) for own in wordings]
            best = self._most_fluent(lines, speeches, wordings) if len(wordings) > 1 else 0
            chosen.append(wordings[best])
            lines.append(speeches[best])
        is_distinct = len({own.words for own in chosen}) == len(chosen)
        return voiced._replace(wordings=chosen) if is_distinct else voiced

    def _most_fluent(
        self, before: list[Line], speeches: list[Speech], wordings: list[Wording]
    ) -> int:
        likelihoods = self._model.likelihoods(
            _transcript(before, 2), [_quoted([speech.text]) for speech in speeches]
        )
        costs = [
            wording.cost - _PER_NAT_OF_WORDING * _fluency(tokens)
            for wording, tokens in zip(wordings, likelihoods, strict=True)
        ]
        return costs.index(min(costs))


def impressions(model: LanguageModel, passages: Sequence[Sequence[str]]) -> Array:
    """Return what a model makes of the speeches of some passages, with nothing before them."""
    return model.impressions(_OPENING, [[_quoted([text]) for text in own] for own in passages])


def fitted_weights() -> dict[str, list[float]]:
    """Return by model's name a base, and a weight for each number of an impression."""
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=dict[str, list[float]])


def _fluency(tokens: list[float]) -> float:
    return sum(tokens) + _USUAL_NATS * len(tokens)


def _transcript(lines: Sequence[Line], last: int) -> str:
    return _quoted([line.text for line in lines if isinstance(line, Speech)][-last:])


def _quoted(speeches: Sequence[str]) -> str:
    """Write speeches as a novel would, which a model knows better than a script."""
    return "".join(f'"{text}"\n' for text in speeches)


def load_critic(model: str, progress: Progress) -> Critic:
    """Load a model by its name on Hugging Face, which downloads it once, or from a folder."""
    progress(f"Loading {model}", 0, 1)
    weights = fitted_weights().get(model)
    try:
        critic = Critic(LanguageModel(model), np.array(weights) if weights else None)
    except ImportError as error:
        raise CriticError(
            "The critic needs PyTorch and Transformers. In Mummery's folder, run "
            "'uv sync --extra critic' or 'pip install \".[critic]\"'."
        ) from error
    except (OSError, ValueError) as error:
        raise CriticError(
            f"Can't load the critic's model {model!r}. The first use needs a network; otherwise "
            "set 'model' under [critic] in config.toml to a language model's name or folder."
        ) from error
    progress(f"Loading {model}", 1, 1)
    return critic
