from collections import Counter

import pytest
from msgspec.structs import replace

from mummery_engine import Direction, Engine, Heading, Piece, SceneRequest, Settings, Speech
from mummery_engine.errors import CorpusError, WritingError
from mummery_engine.ratings.blinding import lookalikes
from mummery_engine.ratings.trials import serve_trial
from mummery_engine.settings import RatingsSettings

GUILD = 912345678901234567


class Writer:
    """Writes scenes whose every feature tells the method."""

    def __init__(self):
        self.asked = []

    async def __call__(self, request):
        if request.corpus == ("gone",):
            raise CorpusError("There is no such corpus.")
        if request.corpus == ("tiny",) and request.method == "reply":
            raise WritingError("This text is too small.")
        self.asked.append(request)
        method = request.method
        speeches = [Speech(method.upper(), "Well?", method)] * {"byline": 4}.get(
            method, request.lines
        )
        lines = (Heading(method), Direction(method), *speeches)
        return Piece("scene", method, 1, request.corpus[0], method, lines, method, request=request)


async def trials(store, count, methods=("reply",), audience=0, corpus=None, write=None):
    """Return what raters saw of some trials, and what those really were."""
    scene = SceneRequest(order=4, about="tea", cast=("ORLA",), seed=3)
    settings = Settings(scene=scene, ratings=RatingsSettings(trial_methods=methods))
    served = [
        await serve_trial(write or Writer(), store, settings, "tui", audience, corpus)
        for _ in range(count)
    ]
    stored = [(await store.get(kept.id, audience)).piece for kept in served]
    assert stored == [kept.piece for kept in served]
    return stored, [(await store.reveal(kept.id, audience)).piece for kept in served]


@pytest.fixture
async def store():
    async with Engine() as engine:
        yield engine.store


async def test_every_method_looks_alike_and_takes_the_same_work(store):
    write = Writer()
    shown, real = await trials(store, 60, ("reply", "byline", "reply"), write=write)
    assert set(shown) == {
        Piece("scene", "Blind trial", None, "marigold", "blind", (Speech("REPLY", "Well?"),) * 4)
    }
    assert {piece.method for piece in real} == {"plain", "reply", "byline"}
    asked = [replace(request, seed=None) for request in write.asked]
    assert asked == asked[: len(asked) // 60] * 60
    assert {(request.about, request.cast) for request in asked} == {("", ())}
    assert len({request.seed // 1000 for request in write.asked}) > len(asked) / 2  # unguessable
    assert {piece.request.order for piece in real if piece.method == "plain"} == {2}


def test_the_scenes_closest_in_words_are_chosen(scene):
    terse = [scene("Word " * words, method="plain") for words in (2, 9, 5)]
    wordy = [scene("Word " * words) for words in (20, 10, 14)]
    assert lookalikes([[replace(terse[0], lines=()), *terse], wordy]) == [terse[1], wordy[1]]


async def test_each_queued_scene_is_served_once_among_controls_of_its_corpus_and_length(store):
    scenes = [
        await Writer()(SceneRequest(corpus=("shaw",), method="scriptlist", lines=2, seed=seed))
        for seed in range(12)
    ]
    await store.queue.add([*scenes, scenes[0], replace(scenes[0], lines=())])
    assert await store.queue.waiting() == 12
    shown, real = [], []
    while await store.queue.waiting():
        [seen], [piece] = await trials(store, 1, methods=())
        shown.append(seen)
        real.append(piece)
    assert {(piece.corpus, len(piece.lines)) for piece in shown} == {("shaw", 2)}
    queued = Counter(piece.request for piece in real if piece.method != "plain")
    assert queued == Counter(scene.request for scene in scenes)
    assert await store.queue.waiting(GUILD) == 12


async def test_a_server_is_served_only_the_corpus_it_asked_for(store, scene):
    await store.queue.add([scene(corpus="diary", method="byline")])
    _, real = await trials(store, 10, audience=GUILD)
    assert {piece.corpus for piece in real} == {"marigold"}
    _, real = await trials(store, 40, methods=(), audience=GUILD, corpus=["diary"])
    assert [piece.method for piece in real].count("byline") == 1


@pytest.mark.parametrize("corpus", ["gone", "tiny"])
async def test_a_queued_scene_that_can_have_no_rivals_is_passed_over(store, scene, corpus):
    await store.queue.add([scene(corpus=corpus)])
    shown, _ = await trials(store, 5)
    assert {piece.corpus for piece in shown} == {"marigold"}


async def test_the_engine_serves_real_trials_that_replay():
    async with Engine() as engine:
        for _ in range(2):
            trial = await engine.trial("tui")
            assert trial.blind
            assert len(trial.piece.lines) == 8
            real = (await engine.store.reveal(trial.id)).piece
            again = await engine.write(real.request)
            spoken = [line.text for line in again.lines if type(line) is Speech]
            assert spoken[:8] == [line.text for line in trial.piece.lines]
