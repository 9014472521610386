import asyncio
import random
import time

import pytest

from mummery_engine.ratings.records import Ballot, Reaction
from mummery_engine.ratings.report import build_report

ADA, BEN, CY = 812345678901234567, 823456789012345678, 834567890123456789
GUILD, CHANNEL, MESSAGE = 912345678901234567, 1012345678901234567, 1112345678901234567


@pytest.fixture
async def result(store, scene):
    """Open a ballot, and return a reader of its number of votes and their mean."""
    kept = await store.keep(scene(), "discord", GUILD, blind=True)
    await store.ballots.open(Ballot(MESSAGE, CHANNEL, GUILD, kept.id))

    async def read():
        rated = await store.get(kept.id, GUILD)
        return rated.votes, rated.mean

    return read


def listing(*reactions):
    async def fetch():
        return reactions

    return fetch


async def test_the_latest_reaction_wins_and_removing_it_falls_back(store, result):
    for score in (2, 5, 3):
        assert await store.ballots.add(MESSAGE, Reaction(ADA, score))
    assert await result() == (1, 3)
    for score, left in ((3, (1, 5)), (2, (1, 5)), (5, (0, None))):
        await store.ballots.remove(MESSAGE, Reaction(ADA, score))
        assert await result() == left


async def test_a_super_reaction_counts_once_and_goes_separately(store, result):
    await store.ballots.add(MESSAGE, Reaction(ADA, 4))
    await store.ballots.add(MESSAGE, Reaction(ADA, 4, burst=True))
    assert await result() == (1, 4)
    await store.ballots.remove(MESSAGE, Reaction(ADA, 4))
    assert await result() == (1, 4)


async def test_other_messages_are_ignored(store, result):
    assert not await store.ballots.add(MESSAGE + 1, Reaction(ADA, 4))
    await store.ballots.clear(MESSAGE + 1)
    await store.ballots.close(MESSAGE + 1)
    await store.ballots.reconcile(MESSAGE + 1, listing(Reaction(ADA, 4)))
    assert await result() == (0, None)


async def test_clearing_withdraws_one_score_or_all(store, result):
    for voter, score in ((ADA, 1), (ADA, 5), (BEN, 5), (CY, 2)):
        await store.ballots.add(MESSAGE, Reaction(voter, score))
    await store.ballots.clear(MESSAGE, 5)
    assert await result() == (2, 1.5)
    await store.ballots.clear(MESSAGE)
    assert await result() == (0, None)


async def test_a_deleted_messages_votes_stand_but_its_piece_is_not_listed(store, result):
    await store.ballots.add(MESSAGE, Reaction(ADA, 4))
    assert [ballot.message for ballot in await store.ballots.recent(1)] == [MESSAGE]
    assert await store.ballots.recent(0) == []
    await store.ballots.close(MESSAGE)
    assert not await store.ballots.add(MESSAGE, Reaction(BEN, 1))
    assert await store.ballots.recent(1) == []
    report = await build_report(store, GUILD)
    assert (report.votes, report.rows[0].blind_votes, report.best) == (1, 1, ())


async def test_reconciling_adds_and_withdraws_what_was_missed(store, result):
    for voter, score in ((ADA, 5), (ADA, 1), (BEN, 3), (CY, 5)):
        await store.ballots.add(MESSAGE, Reaction(voter, score))
    showing = listing(Reaction(ADA, 1), Reaction(ADA, 5), Reaction(CY, 5), Reaction(CY, 2, True))
    for _ in range(2):
        await store.ballots.reconcile(MESSAGE, showing)
        assert await result() == (2, 1.5)


async def test_events_during_a_listing_prevail(store, result):
    await store.ballots.add(MESSAGE, Reaction(ADA, 1))

    async def fetch():
        stale = [Reaction(ADA, 1), Reaction(BEN, 2), Reaction(CY, 3)]
        await store.ballots.remove(MESSAGE, Reaction(ADA, 1))
        await store.ballots.add(MESSAGE, Reaction(BEN, 5))
        await store.ballots.clear(MESSAGE, 3)
        return stale

    await store.ballots.reconcile(MESSAGE, fetch)
    assert await result() == (1, 5)


async def test_a_reaction_since_connecting_outranks_a_missed_one(store, result):
    connected = time.time()
    await store.ballots.add(MESSAGE, Reaction(ADA, 5))
    await store.ballots.reconcile(MESSAGE, listing(Reaction(ADA, 2), Reaction(ADA, 5)), connected)
    assert await result() == (1, 5)


async def test_a_failed_listing_changes_nothing(store, result):
    async def fetch():
        raise ConnectionError

    await store.ballots.add(MESSAGE, Reaction(ADA, 4))
    with pytest.raises(ConnectionError):
        await store.ballots.reconcile(MESSAGE, fetch)
    assert await result() == (1, 4)


async def test_forgotten_votes_stay_forgotten_but_new_ones_count(store, result, scene):
    showing = [Reaction(ADA, 1), Reaction(BEN, 4)]
    await store.ballots.reconcile(MESSAGE, listing(*showing))
    assert await store.forget(ADA) == 1
    await store.ballots.reconcile(MESSAGE, listing(*showing))
    assert await result() == (1, 4)

    await store.ballots.add(MESSAGE, Reaction(ADA, 2))
    await store.ballots.reconcile(MESSAGE, listing(*showing, Reaction(ADA, 2)))
    assert await result() == (2, 3)
    await store.ballots.remove(MESSAGE, Reaction(ADA, 2))
    assert await result() == (1, 4)

    later = await store.keep(scene(), "discord", GUILD)
    await store.ballots.open(Ballot(MESSAGE + 1, CHANNEL, GUILD, later.id))
    await store.ballots.reconcile(MESSAGE + 1, listing(Reaction(ADA, 5)))
    assert (await store.get(later.id, GUILD)).mean == 5


async def test_any_burst_of_events_leaves_each_voters_latest_shown_reaction(store, result):
    rng = random.Random(1)
    showing = []
    for _ in range(40):
        calls = []
        for _ in range(rng.randrange(1, 25)):
            reaction = Reaction(rng.choice((ADA, BEN, CY)), rng.randint(1, 5), rng.random() < 0.2)
            action = rng.choices(("add", "remove", "clear", "forget"), (10, 14, 1, 1))[0]
            if action == "clear":
                showing = [each for each in showing if each.score != reaction.score]
                calls.append(store.ballots.clear(MESSAGE, reaction.score))
            elif action == "forget":
                showing = [each for each in showing if each.voter != reaction.voter]
                calls.append(store.forget(reaction.voter))
            else:
                showing = [each for each in showing if each != reaction]
                showing += [reaction] * (action == "add")
                calls.append(getattr(store.ballots, action)(MESSAGE, reaction))
        await asyncio.gather(*calls)
        latest = {each.voter: each.score for each in showing}
        count, mean = await result()
        assert (count, round(count * (mean or 0))) == (len(latest), sum(latest.values()))
