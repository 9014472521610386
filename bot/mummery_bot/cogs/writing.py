"""/scene, /story, /play and /rate."""

from functools import partial
from typing import Any, TypeVar

from discord import app_commands
from discord.app_commands import Range
from msgspec.structs import replace

from mummery_bot import suggestions
from mummery_bot.base import Cog, Interaction
from mummery_bot.errors import RefusalError
from mummery_bot.performing import perform, perform_trial
from mummery_engine import PlayRequest, SceneRequest, StoryRequest
from mummery_engine.requests import MAX_SEED, AnyRequest, Ending

Phrase = Range[str, 1, 200]
Lines = Range[int, 1, 100]
Seed = Range[int, 0, MAX_SEED - 1]
Script = TypeVar("Script", SceneRequest, PlayRequest)

_LARGEST_CAST = 4
_CORPUS = "Whose words to use"
_ABOUT = "A subject, in a few words"
_CAST = "Up to four characters, with commas between"
_ENDING = "How it turns out"
_SEED = "The number under a piece: with the same options, it writes that piece again"


class Writing(Cog):
    """An option that is left out takes its value from `config.toml`."""

    @app_commands.command()
    @app_commands.describe(corpus=_CORPUS, about=_ABOUT, cast=_CAST, lines="How long", seed=_SEED)
    @app_commands.autocomplete(corpus=suggestions.scripts, cast=suggestions.characters)
    async def scene(
        self,
        interaction: Interaction,
        corpus: Phrase | None = None,
        about: Phrase | None = None,
        cast: Phrase | None = None,
        lines: Lines | None = None,
        seed: Seed | None = None,
    ) -> None:
        """Write a new scene"""
        request = _with(self.bot.settings.scene, about=about, lines=lines, seed=seed)
        await perform(interaction, partial(self._staged, interaction, request, corpus, cast))

    @app_commands.command()
    @app_commands.describe(
        hero="The hero's name", about=_ABOUT, ending=_ENDING, seed=_SEED, corpus=_CORPUS
    )
    @app_commands.autocomplete(corpus=suggestions.tales)
    async def story(
        self,
        interaction: Interaction,
        hero: Phrase | None = None,
        about: Phrase | None = None,
        ending: Ending | None = None,
        seed: Seed | None = None,
        corpus: Phrase | None = None,
    ) -> None:
        """Tell a new fairy tale"""

        async def request() -> StoryRequest:
            name = corpus and await self.bot.repertoire.find(corpus, "tales")
            usual = self.bot.settings.story
            return _with(usual, corpus=name, hero=hero, about=about, ending=ending, seed=seed)

        await perform(interaction, request)

    @app_commands.command()
    @app_commands.describe(corpus=_CORPUS, about=_ABOUT, cast=_CAST, ending=_ENDING, seed=_SEED)
    @app_commands.autocomplete(corpus=suggestions.scripts, cast=suggestions.characters)
    async def play(
        self,
        interaction: Interaction,
        corpus: Phrase | None = None,
        about: Phrase | None = None,
        cast: Phrase | None = None,
        ending: Ending | None = None,
        seed: Seed | None = None,
    ) -> None:
        """Write a short play whose scenes follow a tale"""
        request = _with(self.bot.settings.play, about=about, ending=ending, seed=seed)
        await perform(interaction, partial(self._staged, interaction, request, corpus, cast))

    @app_commands.command()
    @app_commands.describe(corpus=_CORPUS)
    @app_commands.autocomplete(corpus=suggestions.scripts)
    async def rate(self, interaction: Interaction, corpus: Phrase | None = None) -> None:
        """Rate a scene without knowing which method wrote it"""
        usual = self.bot.settings.scene.corpus
        chosen = partial(self.bot.repertoire.choose, corpus, interaction.guild_id, usual)
        await perform_trial(interaction, chosen)

    async def _staged(
        self, interaction: Interaction, request: Script, corpus: str | None, cast: str | None
    ) -> Script:
        """Fill in the corpus and the cast. The usual cast goes only with the usual corpus."""
        chosen = await self.bot.repertoire.choose(corpus, interaction.guild_id, request.corpus)
        names = tuple(name.strip() for name in (cast or "").split(",") if name.strip())
        if len(names) > _LARGEST_CAST:
            raise RefusalError("Name up to four characters, with commas between.")
        usual = request.cast if chosen == request.corpus else ()
        return replace(request, corpus=chosen, cast=names or usual)


def _with(request: AnyRequest, **options: Any) -> AnyRequest:
    return replace(request, **{name: value for name, value in options.items() if value is not None})
