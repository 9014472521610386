"""markovify, with its default checks, wherever it can do the same work. A scene is 16 sentences."""

import random
from contextlib import suppress
from functools import cached_property
from itertools import cycle, islice

import markovify

from benchmarks.drivers import Driver, NotOfferedError, prose_file
from benchmarks.features import CORPUS

_SENTENCES = 16


class Markovify(Driver):
    """A cast has a model for each character, and a blend one for each corpus. They take turns."""

    async def compile(self, seed: int) -> None:
        self._models.clear()
        await self.scene(seed)

    async def scene(
        self,
        seed: int,
        method: str = "reply",
        about: str = "",
        cast: tuple[str, ...] = (),
        corpus: tuple[str, ...] = (CORPUS,),
    ) -> None:
        """With a subject, one of the sentences starts with it."""
        if method not in ("reply", "plain"):
            raise NotOfferedError
        random.seed(seed)
        texts = [f"speaker-{place}" for place in range(len(cast))] or corpus
        with self.timed():
            # Dropping sentences with quotes or brackets can leave a character with none.
            models = [self._model(text, well_formed=not cast) for text in texts]
            if about:
                with suppress(markovify.text.ParamError):  # every try was too like the text
                    models[0].make_sentence_with_start(about, strict=False)
            for model in islice(cycle(models), _SENTENCES - bool(about)):
                model.make_sentence()

    async def story(self, seed: int, method: str) -> None:
        await self.scene(seed, corpus=("lang",))

    async def reroll(self, seed: int) -> None:
        random.seed(seed)
        with self.timed():
            self._model(CORPUS).make_sentence()

    @cached_property
    def _models(self) -> dict[str, markovify.Text]:
        return {}

    def _model(self, name: str, well_formed: bool = True) -> markovify.Text:
        if name not in self._models:
            prose = prose_file(self.home, name).read_text("utf-8")
            self._models[name] = markovify.Text(prose, well_formed=well_formed).compile(
                inplace=True
            )
        return self._models[name]
