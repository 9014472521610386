from random import Random

import pytest

from mummery_engine.background import unreported
from mummery_engine.folders import user_folders
from mummery_engine.lines import Direction
from mummery_engine.plays.blocking import Blocking
from mummery_engine.plays.cues import cues_of, intents, stand_ins
from mummery_engine.plays.plotting import plot_for
from mummery_engine.plays.routines import MATE, OTHER, SOLITUDE, VISIT, Exchange, routines, unstaged
from mummery_engine.settings import Settings
from mummery_engine.shelf import Shelf
from mummery_engine.stories.casting import Player
from mummery_engine.stories.events import all_events
from mummery_engine.stories.lexicon import lexicon

LEADS = [Player("ADA", "she"), Player("BEN", "he")]
SPARES = [Player("CY"), Player("DOT", "she"), Player("ELI", "he")]


@pytest.fixture
def blocked():
    lore = Shelf(Settings(), user_folders()).lore("lang", unreported)

    def blocked(seed, ending=None):
        rng = Random(seed)
        plot = plot_for(lore, LEADS, SPARES, "", ending, rng)
        blocking = Blocking(plot, "MO", rng)
        return plot, blocking, [entry for scene in blocking.scenes() for entry in scene.entries]

    return blocked


def test_routines_name_only_real_events_roles_and_intents():
    keys = {key for event in all_events() for key in (event.name, event.stage, *event.gives)}
    assert routines().keys() <= keys | {SOLITUDE, VISIT}
    assert unstaged() <= keys
    entries = [entry for routine in routines().values() for ways in routine for entry in ways]
    exchanges = [e for e in entries if isinstance(e, Exchange)]
    moves = [move for exchange in exchanges for move in exchange.moves]
    assert {move.role for move in moves} <= {*lexicon().roles, MATE, OTHER}
    used = {intent.name for move in moves for own in move.sentences for intent in own}
    assert used == intents().keys()
    assert all(cue.before for name in used for cue in cues_of(name))
    assert all(used.issuperset(stand_ins(name)) for name in used)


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
