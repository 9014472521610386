import asyncio

import pytest
from sqlalchemy import select

from mummery_engine import Engine, Narration, Piece, StoryRequest
from mummery_engine.errors import StoreError
from mummery_engine.pieces import Role
from mummery_engine.ratings import schema

ADA, BEN = 812345678901234567, 823456789012345678
GUILD, OTHER_GUILD = 912345678901234567, 923456789012345678


async def test_a_piece_comes_back_whole_in_a_later_run(store, scene):
    tale = Piece(
        "story", "Ёж", 2**53, "lang", "planned", (Narration("Once\0 upon 🦔.", "setting", True),),
        "A tale.", (Role("ЁЖ", "a hedgehog"),), StoryRequest(hero="Ёж", seed=2**53),
    )  # fmt: skip
    kept = [await store.keep(piece, "tui") for piece in (scene(), tale)]
    async with Engine() as later:
        assert [await later.store.get(each.id) for each in kept] == kept
    assert [each.piece for each in kept] == [scene(), tale]


async def test_pieces_kept_together_each_get_their_own_id(store, scene):
    kept = await asyncio.gather(*(store.keep(scene(f"Line {n}."), "tui") for n in range(30)))
    assert [await store.get(each.id) for each in kept] == kept


async def test_a_second_vote_replaces_the_first(store, scene):
    kept = await store.keep(scene(), "tui")
    await asyncio.gather(store.vote(kept.id, 2), store.vote(kept.id, 5))
    await store.vote(kept.id, 2, "button", ADA)
    rated = await store.get(kept.id)
    assert (rated.votes, rated.mean, rated.score) == (2, 3.5, 5)


@pytest.mark.parametrize("score", [0, 6, 2.5, "3", True])
async def test_a_score_is_a_whole_number_from_1_to_5(scene, score):
    with pytest.raises(StoreError, match="from 1 to 5"):
        await Engine().store.vote(1, score)


async def test_a_vote_on_a_missing_piece_fails_alone(store, scene):
    kept = await store.keep(scene(), "tui")
    votes = (store.vote(id, 4) for id in (kept.id + 1, kept.id, 10**30))
    outcomes = await asyncio.gather(*votes, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [StoreError, type(None), StoreError]
    assert (await store.get(kept.id)).score == 4


async def test_one_audience_cannot_reach_anothers_pieces(store, scene):
    kept = await store.keep(scene(), "discord", GUILD, blind=True)
    for audience in (OTHER_GUILD, 0):
        await store.discard(kept.id, audience)
        assert await store.get(kept.id, audience) is None
        assert await store.reveal(kept.id, audience) is None
        assert await store.history(audience=audience) == []
        assert await store.count(audience=audience) == 0
    assert await store.history(audience=GUILD) == [kept]


async def test_a_discarded_pieces_id_is_not_used_again(store, scene):
    first = await store.keep(scene(), "tui")
    await store.vote(first.id, 5)
    await store.discard(first.id)
    second = await store.keep(scene(), "tui")
    assert await store.get(first.id) is None
    assert (await store.get(second.id)).votes == 0


async def test_voters_are_hashed_alike_in_every_process_and_never_stored(store, scene):
    kept = await store.keep(scene(), "discord", GUILD)
    await store.vote(kept.id, 1, "button", ADA)
    async with Engine() as other:
        await other.store.vote(kept.id, 4, "button", ADA)
        await other.store.forget(BEN)
    assert (await store.get(kept.id, GUILD)).mean == 4
    everything = str([await store.database.rows(select(t)) for t in schema.metadata.sorted_tables])
    assert str(ADA) not in everything
    assert str(BEN) not in everything


async def test_each_database_has_its_own_key(monkeypatch, tmp_path):
    names = set()
    for file in ("one.db", "two.db"):
        monkeypatch.setenv("MUMMERY_DATABASE", str(tmp_path / file))
        async with Engine() as engine:
            await engine.store.open()
            names.add(engine.store.database.hashed(ADA))
    assert len(names) == 2


async def test_a_vote_records_its_route_and_whether_it_was_blind(store, scene):
    kept = await store.keep(scene(), "tui", blind=True)
    await store.vote(kept.id, 1)
    assert (await store.reveal(kept.id)).piece == scene()
    await store.vote(kept.id, 2, "button", ADA)
    query = select(schema.votes.c["route", "blind"]).order_by(schema.votes.c.score)
    assert await store.database.rows(query) == [("tui", True), ("button", False)]


async def test_history_pages_from_the_newest(store, scene):
    kept = await asyncio.gather(*(store.keep(scene(f"Line {n}."), "tui") for n in range(5)))
    first = await store.history(limit=3)
    await store.keep(scene(), "tui")
    assert first + await store.history(before=first[-1].id, limit=3) == kept[::-1]


async def test_search_wants_every_word_in_any_case_and_takes_it_literally(store, scene):
    texts = ["Élan isn’t 100% of it.", "ÉLAN is 1000 of it.", "a_b \\ '; DROP TABLE pieces"]
    for text in texts:
        await store.keep(scene(text), "tui")
    expected = {
        "élan": [1, 0], "orla ISN'T": [0], "100%": [0], "_": [2], "\\": [2], "'; drop": [2],
        "hatch": [2, 1, 0], "élan table": [], "\0 \udc80": [],
    }  # fmt: skip
    for search, places in expected.items():
        found = [kept.piece.lines[0].text for kept in await store.history(search)]
        assert found == [texts[place] for place in places], search
        assert await store.count(search) == len(places)


async def test_search_cannot_unmask_a_trial(store, scene):
    kept = await store.keep(scene(), "tui", blind=True)
    assert [await store.count(word) for word in ("reply", "quietly", "7", "open")] == [0, 0, 0, 1]
    await store.reveal(kept.id)
    assert await store.count("reply") == 1


async def test_values_are_remembered_apart_from_the_key(store):
    assert await store.recall("voter key") is None
    await store.remember("commands", "one")
    await store.remember("commands", "two")
    assert await store.recall("commands") == "two"


async def test_closing_finishes_a_write_whose_caller_was_cancelled(store, scene):
    keeping = asyncio.create_task(store.keep(scene(), "tui"))
    await asyncio.sleep(0)
    keeping.cancel()
    await store.close()
    assert await store.count() == 1


async def test_cancelled_searches_leave_the_store_working(store, scene, caplog):
    for turns in range(40):
        searching = asyncio.create_task(store.history("hatch"))
        await asyncio.sleep(turns % 8 / 2000)
        searching.cancel()
    kept = await store.keep(scene(), "tui")
    assert await store.history("hatch") == [kept]
    await store.close()
    assert [record for record in caplog.records if record.levelname != "INFO"] == []


async def test_a_piece_stored_by_the_first_release_still_opens(store, scene):
    body = """{"kind": "scene", "title": "The Hatch", "seed": 7, "corpus": "ship",
        "method": "reply", "lines": [{"kind": "dialogue", "speaker": "ORLA",
        "text": "Well?", "parenthetical": "quietly",
        "sources": [{"text": "Well?", "file": "ep03.txt", "line": 212}]}],
        "request": {"kind": "scene", "about": "", "seed": 7, "corpus": ["ship"], "lines": 16,
        "cast": [], "method": "reply", "order": 2, "matches": 2, "attempts": 75, "max_copy": 7,
        "critic": false}}"""
    kept = await store.keep(scene(), "tui")
    await store.database.execute(schema.pieces.update().values(body=body))
    assert (await store.get(kept.id)).piece == scene("Well?")
