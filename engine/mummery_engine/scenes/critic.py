"""Lets a small language model choose among the chain's candidates. It never writes a word."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from mummery_engine.background import Progress
from mummery_engine.errors import WritingError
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
_PER_NAT_GAINED = 0.5
_PER_MEAN_NAT = 1.3
_GAIN = (-2, 3)  # nats, for one token


class Critic:
    """Judges which passage follows best, and which wording of each speech reads best."""

    auditions = 8
    finalists = 4
    options = 14
    """How many casts to plan for, how many of their plans to read, and how many next passages."""

    def __init__(self, model: LanguageModel) -> None:
        self._model = model

    def cost(self, option: Option) -> float:
        """Return what a whole plan costs, once the model has read across its jumps."""
        jumps = pairwise(option.plan)
        return option.cost - sum(
            self._worth(before.speeches(), [after])[0] for before, after in jumps
        )

    def choose(self, stage: Stage, options: Sequence[Option]) -> Voiced:
        """Return the passage that follows best, in its best wording."""
        passages = [option.plan[0] for option in options]
        worth = self._worth(stage.shown, passages)
        costs = [option.cost - own for option, own in zip(options, worth, strict=True)]
        return self.polished(stage, passages[costs.index(min(costs))])

    def _worth(self, before: Sequence[Line], passages: list[Voiced]) -> list[float]:
        """Judge first speeches by how likely they are, and how much the lines before add to that.

        No one token may gain much, or the choice would drift to echoes.
        """
        starts = [_transcript([own.rewordings[0].speech(own.wordings[0])]) for own in passages]
        after = self._model.likelihoods(_transcript(before, _REMEMBERED), starts)
        alone = self._model.likelihoods("", starts)
        return [
            _PER_NAT_GAINED * np.subtract(own, usual).clip(*_GAIN).sum()
            + _PER_MEAN_NAT * np.mean(own)
            for own, usual in zip(after, alone, strict=True)
        ]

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
            _transcript(before, 2), [_transcript([s]) for s in speeches]
        )
        costs = [
            wording.cost - _PER_NAT_OF_WORDING * (sum(tokens) + _USUAL_NATS * len(tokens))
            for wording, tokens in zip(wordings, likelihoods, strict=True)
        ]
        return costs.index(min(costs))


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
        raise WritingError(
            "The critic needs PyTorch and Transformers. In Mummery's folder, run "
            "'uv sync --extra critic' or 'pip install \".[critic]\"'."
        ) from error
    except (OSError, ValueError) as error:
        raise WritingError(
            f"Can't load the critic's model {model!r}. The first use needs a network; otherwise "
            "set 'model' under [critic] in config.toml to a language model's name or folder."
        ) from error
    progress(f"Loading {model}", 1, 1)
    return critic
