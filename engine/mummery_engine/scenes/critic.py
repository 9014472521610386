"""Lets a small language model choose among the chain's candidates. It never writes a word."""

from collections.abc import Sequence

import numpy as np

from mummery_engine.background import Progress
from mummery_engine.corpus.arrays import Array
from mummery_engine.errors import CriticError
from mummery_engine.lines import Line, Speech
from mummery_engine.scenes.language_model import LanguageModel
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.voicing import Option, Voiced, next_wording
from mummery_engine.scenes.wording.rewording import Wording

_REMEMBERED = 6  # speeches
_VARIANTS = 8
_WHIM = 4
_USUAL_NATS = 2.5  # for one token
_PER_NAT_OF_WORDING = 0.35
_PER_NAT_GAINED = 0.4
_PER_NAT_ALONE = 0.5
_PER_NAT_OF_REPLIES = 1.0
_GAIN = (-2, 3)  # nats for one token; with more, the choice would drift to echoes

# A speech that is likelier after a question than after a silence answers something unseen.
_QUESTION = '"Did you say that to him?"\n'
_SILENCE = "Chapter One\nThey had been sitting in silence for some time.\n"


class Critic:
    """Judges which passage follows best, and which wording of each speech reads best."""

    reach = 4
    """How many times the usual stretch of the corpus a scene is chosen from."""

    options = 8
    """How many next passages to be shown."""

    def __init__(self, model: LanguageModel) -> None:
        self._model = model

    def choose(self, stage: Stage, options: Sequence[Option]) -> Voiced:
        """Return the passage that best follows and best hangs together, in its best words."""
        passages = [option.plan[0].speeches() for option in options]
        starts = [_transcript(speeches[:1]) for speeches in passages]
        usual = self._model.likelihoods(_QUESTION, starts)
        context = _transcript(stage.shown, _REMEMBERED) or _SILENCE
        played = self._model.likelihoods(context, [*map(_transcript, passages)])
        replies = [np.array(own[len(first) :]) for own, first in zip(played, usual, strict=True)]
        merits = (
            _PER_NAT_ALONE * _gains(self._model.likelihoods(_SILENCE, starts), usual)
            + _PER_NAT_GAINED * _gains(played, usual)
            + _PER_NAT_OF_REPLIES * _beyond_typical(replies)
        )
        best = int(np.argmin([option.cost for option in options] - merits))
        return self._polished(stage, options[best].plan[0])

    def _polished(self, stage: Stage, voiced: Voiced) -> Voiced:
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
            _transcript(before, 2), [_transcript([s]) for s in speeches]
        )
        costs = [
            wording.cost - _PER_NAT_OF_WORDING * (sum(tokens) + _USUAL_NATS * len(tokens))
            for wording, tokens in zip(wordings, likelihoods, strict=True)
        ]
        return costs.index(min(costs))


def _gains(likelihoods: list[list[float]], usual: list[list[float]]) -> Array:
    """Return how many nats likelier than `usual` each text's start is, for its length."""
    pairs = zip(likelihoods, usual, strict=True)
    return _beyond_typical(
        [np.subtract(own[: len(other)], other).clip(*_GAIN) for own, other in pairs]
    )


def _beyond_typical(by_token: list[Array]) -> Array:
    every = np.concatenate(by_token)
    typical = every.sum() / max(len(every), 1)
    return np.array([(own - typical).sum() for own in by_token])


def _transcript(lines: Sequence[Line], last: int = 0) -> str:
    """Write speeches as a novel would, which a model knows better than a script."""
    speeches = [line.text for line in lines if isinstance(line, Speech)]
    return "".join(f'"{text}"\n' for text in speeches[-last:])


def load_critic(model: str, progress: Progress) -> Critic:
    """Load a model by its name on Hugging Face, which downloads it once, or from a folder."""
    progress(f"Loading {model}", 0, 1)
    try:
        critic = Critic(LanguageModel(model))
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
