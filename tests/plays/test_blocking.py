import re
from random import Random

import pytest
from msgspec.structs import replace

from mummery_engine.background import unreported
from mummery_engine.folders import user_folders
from mummery_engine.lines import Direction
from mummery_engine.plays.blocking import Blocking
from mummery_engine.plays.cues import cues_of, intents, stand_ins
from mummery_engine.plays.plotting import plot_for
from mummery_engine.plays.routines import (
    MATE,
    OTHER,
    OWN_DIRECTION,
    SOLITUDE,
    VISIT,
    Bit,
    Exchange,
    routines,
    tempers,
    unstaged,
)
from mummery_engine.plays.scenario import scenario_for
from mummery_engine.settings import Settings
from mummery_engine.shelf import Shelf
from mummery_engine.stories.casting import Player
from mummery_engine.stories.events import all_events
from mummery_engine.stories.lexicon import lexicon

LEADS = [Player("ADA", "she"), Player("BEN", "he")]
SPARES = [Player("CY"), Player("DOT", "she"), Player("ELI", "he")]
MO = Player("MO", "she")
TEMPERS = [temper for kinds in tempers().values() for temper in kinds.values()]
ROUTINES = [*routines().values(), *(bit for temper in TEMPERS for bit in temper.values())]
ENTRIES = [entry for routine in ROUTINES for ways in routine for entry in ways]


@pytest.fixture
def blocked():
    lore = Shelf(Settings(), user_folders()).lore("lang", unreported)

    def blocked(seed, ending=None, mate=MO):
        rng = Random(seed)
        plot = plot_for(lore, LEADS, SPARES, "", ending, rng)
        plot = replace(plot, details=plot.details | {"trifle": "pen", "snack": "jam"})
        blocking = Blocking(scenario_for(plot, mate, rng), rng)
        return plot, blocking, [entry for scene in blocking.scenes for entry in scene.entries]

    return blocked


def test_routines_name_only_real_events_roles_and_intents():
    keys = {key for event in all_events() for key in (event.name, event.stage, *event.gives)}
    assert routines().keys() <= keys | {SOLITUDE, VISIT}
    assert unstaged() <= keys
    exchanges = [e for e in ENTRIES if isinstance(e, Exchange)]
    moves = [move for exchange in exchanges for move in exchange.moves]
    assert {move.role for move in moves} <= {*lexicon().roles, MATE, OTHER}
    used = {intent.name for move in moves for own in move.sentences for intent in own}
    assert used == intents().keys()
    assert all(cue.before for name in used for cue in cues_of(name))
    assert all(used.issuperset(stand_ins(name)) for name in used)


def test_every_temper_of_a_role_fills_the_same_bits_and_every_bit_is_used():
    for kinds in tempers().values():
        assert len({frozenset(temper) for temper in kinds.values()}) == 1
    used = {entry.name for entry in ENTRIES if isinstance(entry, Bit)}
    assert used == {bit for temper in TEMPERS for bit in temper}


def test_every_direction_of_a_routine_has_another_wording():
    directions = [e for e in ENTRIES if isinstance(e, str) and e != OWN_DIRECTION]
    assert [text for text in directions if "|" not in text] == []


@pytest.mark.parametrize("mate", [MO, None], ids=["with a companion", "alone"])
def test_directions_have_no_gaps_and_every_scene_calls_for_talk(blocked, mate):
    for seed in range(300):
        _, blocking, entries = blocked(seed, mate=mate)
        text = " ".join(entry.text for entry in entries if isinstance(entry, Direction))
        assert not re.search(r"[{}\[\]|&]| / |,[,.]| [,.]|  ", text)
        assert ("MO" in re.findall(r"\w+", text)) == bool(mate)
        assert all(scene.exchanges for scene in blocking.scenes)


def test_a_companion_keeps_one_temper_from_first_to_last(blocked):
    plays = (blocked(seed, "happy") for seed in range(100))
    forgetful = [own for own in plays if "forgetful" in own[1].described(MATE, "")]
    assert forgetful
    for _, blocking, _ in forgetful:
        for scene in (blocking.scenes[0], blocking.scenes[-1]):
            assert any(" pen" in e.text for e in scene.entries if isinstance(e, Direction))


def test_the_hero_arrives_outside_the_lair(blocked):
    arrivals = 0
    for seed in range(40):
        plot, blocking, _ = blocked(seed)
        if any(step.event.name == "arrives" for step in plot.steps):
            arrivals += 1
            headings = [scene.heading.text for scene in blocking.scenes]
            lair = plot.figures["lair"].noun.upper()
            assert next(own for own in headings if lair in own).startswith("EXT.")
    assert arrivals


def test_everyone_who_is_cast_has_lines(blocked):
    for seed in range(500):
        _, blocking, entries = blocked(seed)
        speaking = {role for e in entries if isinstance(e, Exchange) for role in e.roles}
        assert speaking == blocking.names.keys()


def test_plots_that_cannot_be_acted_are_left_out(blocked):
    events = {step.event.name for seed in range(200) for step in blocked(seed)[0].steps}
    assert events.isdisjoint(unstaged())
    assert len(events) > 120


def test_a_foe_who_is_gone_says_no_more(blocked):
    endings = 0
    for seed in range(500):
        plot, blocking, entries = blocked(seed)
        fatal = next((step for step in plot.steps if "foe is gone" in step.world), None)
        if fatal and "foe" in blocking.names:
            endings += 1
            name = blocking.names["foe"]
            shown = [
                at for at, e in enumerate(entries) if isinstance(e, Direction) and name in e.text
            ]
            after = [e for e in entries[shown[-1] :] if isinstance(e, Exchange)]
            assert all("foe" not in exchange.roles for exchange in after)
    assert endings > 20


@pytest.mark.parametrize("ending", ["happy", "sad"])
def test_the_ending_is_the_one_asked_for(blocked, ending):
    goal = {"happy": "hero wins", "sad": "hero loses"}[ending]
    assert all(goal in blocked(seed, ending)[0].steps[-1].world for seed in range(30))
