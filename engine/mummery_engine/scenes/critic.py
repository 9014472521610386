"""Lets a small language model choose among the chain's candidates. It never writes a word."""

from collections.abc import Sequence
from itertools import pairwise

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
_USUAL_NATS = 3.0  # for one token
_COST_OF_A_NAT = 0.3
_MOST_GAIN = 20.0  # nats; a reply that gains more from its context only echoes it


class Critic:
    """Judges which passage follows best, and which wording of each speech reads best."""

    auditions = 8
    finalists = 5
    options = 8
    """How many casts to plan for, how many of their plans to read, and how many next passages."""

    def __init__(self, model: LanguageModel) -> None:
        self._model = model

    def cost(self, option: Option) -> float:
        """Return what a whole plan costs, once the model has read across its jumps."""
        joins = pairwise(option.plan)
        gain = sum(self._gains(before.speeches(), [after])[0] for before, after in joins)
        return option.cost - _COST_OF_A_NAT * gain

    def choose(self, stage: Stage, options: Sequence[Option]) -> Voiced:
        """Return the passage that follows best, in its best wording."""
        passages = [option.plan[0] for option in options]
        gains = self._gains(stage.shown, passages)
        costs = [own.cost - _COST_OF_A_NAT * gain for own, gain in zip(options, gains, strict=True)]
        return self.polished(stage, passages[costs.index(min(costs))])

    def _gains(self, before: Sequence[Line], passages: list[Voiced]) -> list[float]:
        """Return how much likelier the lines before make the start of each passage."""
        starts = [_transcript(own.speeches()[:2]) for own in passages]
        after = self._model.likelihoods(_transcript(before, _REMEMBERED), starts)
        alone = self._model.likelihoods("", starts)
        return [min(sum(a) - sum(b), _MOST_GAIN) for a, b in zip(after, alone, strict=True)]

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
            wording.cost - _COST_OF_A_NAT * sum(min(own + _USUAL_NATS, 1.5) for own in tokens)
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
