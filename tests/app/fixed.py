"""An engine whose pieces never change, for tests of the app that are not about the writing."""

from msgspec.structs import replace

from mummery_engine import (
    Direction,
    Engine,
    Heading,
    Narration,
    Performance,
    PlayRequest,
    Source,
    Speech,
    StoryRequest,
)
from mummery_engine.library.contents import ScriptSummary
from mummery_engine.library.listing import Entry
from mummery_engine.pieces import Draft, Role
from mummery_engine.requests import checked

LAMP = (Source("You left the lamp burning", "one.txt", 12), Source("for a goose.", "two.txt", 40))
SCENE = (
    Heading("INT. LIGHTHOUSE - NIGHT"),
    Direction("ORLA climbs the stairs with a ladle."),
    Speech("ORLA", "You left the lamp burning for a goose.", sources=LAMP),
    Speech(
        "BRAM", "It was a very lost goose, and it asked so nicely that I could not refuse.", "hurt"
    ),
    Speech("ORLA", "Geese don't ask."),
    Speech("WREN", "This one had a form."),
)
TALE = (
    Narration("Once there was a miller who kept a goose.", "setting", True),
    Narration("They lived beside a slow brown river.", "setting"),
    Narration("One night a troll carried the goose away.", "event", True),
    Narration("The miller wept, and swore to bring her home.", "reaction"),
    Narration("He offered the troll a sack of flour, and the troll sneezed.", "attempt", True),
    Narration("So the goose walked home by herself.", "ending", True),
)
ROLES = (Role("ORLA", "the keeper of the light"), Role("BRAM", "her soft-hearted brother"))
CAST = {"ORLA": 120, "BRAM": 90, "WREN": 40, "OLD TOM": 12}


class FixedLibrary:
    async def list(self):
        return [
            Entry("lighthouse", "script", "installed", "Two plays about a lamp"),
            Entry("goose-tales", "tales", "installed", "Tales of geese"),
            Entry("wilde", "script", "fetchable", "Society comedies"),
        ]

    async def show(self, name):
        titles = ("The Lamp", "The Goose")
        return ScriptSummary(name, 4200, 262, 30, 8, CAST, titles, {}, {}, {}, ())


class FixedEngine(Engine):
    library = FixedLibrary()

    async def stream(self, request, progress=None):
        request = checked(request)
        if request.seed is None:
            self.seeds = getattr(self, "seeds", 100) + 1
            request = replace(request, seed=self.seeds)
        if isinstance(request, StoryRequest):
            return Performance(request, Draft("The Miller's Goose", iter(TALE)))
        if isinstance(request, PlayRequest):
            logline = "A keeper must choose between her lamp and a goose."
            return Performance(request, Draft("The Keeper", iter(SCENE), logline, ROLES))
        lines = (SCENE * 100)[: request.lines]
        return Performance(request, Draft(request.about or "The Lost Goose", iter(lines)))

    async def write(self, request, progress=None):
        return (await self.stream(request)).finish()

    async def cast(self, corpora, progress=None):
        return CAST

    async def context(self, corpora, source):
        cited = Speech("OLD TOM", f"Well! {source.text} I never did.", sources=(source,))
        return [Speech("WREN", "What is the matter now?"), cited, Direction("He sits down.")]

    async def next_words(self, corpora, speaker, typed, count=5):
        return ["lamp", "goose", "ladle"]

    async def alternatives(self, piece, index, count=5, seed=None):
        texts = ("Geese are not ships.", "Did it say please?", "Put that ladle down.")
        return [Speech("ORLA", text) for text in texts][:count]

    async def answer(self, piece, count=1, silent="", seed=None):
        return [Speech("WREN", "That is what the goose said.")]
