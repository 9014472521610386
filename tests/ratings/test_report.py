import asyncio
import csv
import io
import json
from datetime import UTC, datetime, timedelta
from itertools import combinations

import numpy as np
import pytest
from click.testing import CliRunner
from msgspec.structs import replace
from scipy import stats

from mummery_engine import Engine
from mummery_engine.ratings.arms import CONTROL, Arm, Variant
from mummery_engine.ratings.chart import draw_chart
from mummery_engine.ratings.report import build_report
from mummery_engine.ratings.results import Rated, tabulate
from mummery_engine.ratings.significance import compare, holm, interval
from mummery_engine.ratings.tables import as_json
from mummery_tui.cli.main import main

ADA, GUILD = 812345678901234567, 912345678901234567
REPLY = Arm("scene", "reply", Variant())


async def rate(store, piece, *scores, audience=GUILD, **how):
    kept = await store.keep(piece, "discord", audience, **how)
    votes = (store.vote(kept.id, score, "button", ADA + n) for n, score in enumerate(scores))
    await asyncio.gather(*votes)
    return kept.id


def simulated(rng, arm, mean, count, block=("ship", 8)):
    """Pieces that differ in merit, and whose 1 to 7 voters agree only roughly."""
    for _ in range(count):
        votes = rng.normal(rng.normal(mean, 0.6), 0.7, rng.integers(1, 8)).round().clip(1, 5)
        histogram = [int((votes == score).sum()) for score in range(1, 6)]
        yield Rated(arm, block, histogram, len(votes), votes.mean())


def verdict(*groups):
    return tabulate(piece for group in groups for piece in group)[1].significant


def test_a_true_one_point_gap_is_found():
    rng = np.random.default_rng(1)
    for _ in range(20):
        assert verdict(simulated(rng, REPLY, 3.3, 25), simulated(rng, CONTROL, 2.3, 25))


def test_false_alarms_come_about_one_time_in_twenty():
    rng = np.random.default_rng(2)
    alarms = [
        verdict(simulated(rng, REPLY, 2.5, 7), simulated(rng, CONTROL, 2.5, 9)) for _ in range(400)
    ]
    assert 0.025 <= np.mean(alarms) <= 0.075


def test_a_better_liked_corpus_or_length_is_not_credited_to_a_method():
    rng = np.random.default_rng(3)
    assert not verdict(
        simulated(rng, REPLY, 4, 50, ("wilde", 8)),
        simulated(rng, CONTROL, 4, 5, ("wilde", 8)),
        simulated(rng, REPLY, 2, 5),
        simulated(rng, CONTROL, 2, 50),
        simulated(rng, REPLY, 5, 50, ("ship", 2)),
    )


def test_the_p_value_agrees_with_counting_every_relabelling():
    ours, theirs = [3, 4, 2.5, 5, 3], [2, 1, 3, 2, 4, 1.5]
    pooled = ours + theirs
    gaps = [abs(sum(some) / 5 - (sum(pooled) - sum(some)) / 6) for some in combinations(pooled, 5)]
    difference, p_value = compare([(ours, theirs)])
    assert difference == pytest.approx(1.25)
    assert p_value == pytest.approx(np.mean(np.array(gaps) > 1.2499), abs=0.01)
    assert compare([(theirs, ours)])[0] == pytest.approx(-1.25)
    assert compare([([3] * 5, [3] * 5)]) == (0, 1)


def test_matched_pairs_are_only_swapped():
    assert compare([([n + 0.5], [n]) for n in range(5)])[1] == pytest.approx(2 / 32, abs=0.01)


def test_holms_correction():
    assert holm([0.04, 0.005, 0.03, 0.01]) == pytest.approx([0.06, 0.02, 0.06, 0.03])
    assert holm([0.6, 0.7]) == [1, 1]


def test_the_interval_is_students_and_stays_on_the_scale():
    means = [2, 3, 3.5, 2.5, 4]
    assert interval(means) == pytest.approx(stats.t.interval(0.95, 4, 3, stats.sem(means)))
    assert interval([1, 5]) == (1, 5)
    assert interval([4]) is interval([4, 4]) is None


async def test_each_method_and_setting_has_a_row(store, scene):
    await rate(store, scene(method="plain"), 1, 1, 1, 1)
    await rate(store, scene(method="plain", attempts=25), 4, blind=True)
    await rate(store, scene(method="plain"), 5, edited=True)
    await rate(store, scene(method="plain", order=3), 2)
    await rate(store, scene(method="byline", matches=1, attempts=50), 3)
    await rate(store, scene(method="scriptlist"))
    report = await build_report(store)
    assert [row.label for row in report.rows] == [
        "plain, order 2",
        "byline, order 2, 1 match, 50 attempts",
        "plain, order 3",
    ]
    row = report.rows[0]
    assert (row.control, row.pieces, row.votes, row.mean) == (True, 2, 5, 2.5)
    assert (row.lowest, row.highest, row.histogram) == (1, 4, (4, 0, 0, 1, 0))
    assert (row.blind_pieces, row.blind_votes, row.blind_mean) == (1, 1, 4)


async def test_a_queued_scene_counts_once_however_many_servers_rate_it(store, scene):
    for guild in (GUILD, GUILD + 1):
        await rate(store, scene(), 2, 4, audience=guild, blind=True, queued_as="f00d")
    [row] = (await build_report(store)).rows
    assert (row.blind_pieces, row.blind_votes) == (1, 4)


async def test_only_enough_blind_pieces_support_a_claim(store, scene):
    async def rate_pairs(count, voters, blind):
        for method, score in [("reply", 5), ("plain", 1)] * count:
            await rate(store, scene(method=method), *[score] * voters, blind=blind)
        return await build_report(store)

    await rate_pairs(6, 1, blind=False)
    report = await rate_pairs(4, 50, blind=True)
    assert report.rows[1].p_value is report.rows[1].significant is None
    assert [finding.split(" to ")[0] for finding in report.findings] == ["Too few blind votes"]
    report = await rate_pairs(1, 1, blind=True)
    assert report.rows[1].p_holm == pytest.approx(2 / 252, abs=0.003)
    assert "reply: rated 4.00 points above the control" in report.findings[0]


async def test_later_trials_can_be_left_out_while_they_are_blind(store, scene):
    async def votes(hours):
        until = datetime.now(UTC) + timedelta(hours=hours)
        return (await build_report(store, trials_until=until)).votes

    await rate(store, scene(), 3)
    trial = await rate(store, scene(), 4, 5, blind=True)
    assert [await votes(-1), await votes(1)] == [1, 3]
    await store.reveal(trial, GUILD)
    assert await votes(-1) == 3


async def test_the_best_pieces_are_the_audiences_own_and_stay_masked(store, scene):
    lucky = await rate(store, scene(), 5)
    loved = await rate(store, scene(), 5, 5, 4, 5, 4, blind=True)
    await rate(store, scene(), 2, 1)
    foreign = await rate(store, scene(), *[5] * 9, audience=GUILD + 1)
    best = (await build_report(store, GUILD, best=2)).best
    assert [(kept.id, kept.piece.method) for kept in best] == [(loved, "blind"), (lucky, "reply")]
    assert (await build_report(store)).best[0].id == foreign


async def test_a_piece_that_loses_its_votes_meanwhile_is_not_among_the_best(
    store, scene, monkeypatch
):
    async def find_after_forgetting(*conditions, find=store.find):
        await store.forget(ADA)
        return await find(*conditions)

    await rate(store, scene(), 5)
    still_rated = await rate(store, scene(), 4, 4)
    monkeypatch.setattr(store, "find", find_after_forgetting)
    assert [kept.id for kept in (await build_report(store)).best] == [still_rated]


@pytest.mark.parametrize(
    ("typed", "exported"),
    [(f"1.{ADA}", "1.0"), (f"\x01{ADA}", "\x010"), ("\x011234567890123", "\x011234567890123")],
)
async def test_json_loses_an_id_wherever_it_stands_and_nothing_else(store, scene, typed, exported):
    await rate(store, scene(about=typed), 4)
    [best] = json.loads(as_json(await build_report(store)))["best"]
    assert best["piece"]["request"]["about"] == exported


def ratings(*arguments):
    result = CliRunner().invoke(main, ["ratings", *arguments])
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
async def awkward_report(scene):
    async with Engine() as engine:
        title = f"[/]\x1b[2J :smile: <@{ADA}>"
        await rate(engine.store, scene(title=title, about=f"<@{ADA}>", method="plain"), 2, 4, 4)
        await rate(engine.store, replace(scene(), method="=1+$\\x$"), 5)
        return await build_report(engine.store)


def test_with_no_votes_every_format_says_so():
    assert ratings().startswith("No votes yet")
    assert json.loads(ratings("--format", "json"))["rows"] == []
    assert len(ratings("--format", "csv").splitlines()) == 1


def test_the_text_report_shows_titles_literally(awkward_report):
    printed = ratings()
    assert "plain, order 2 (control) 1 3 3.33 2–4 – ·▄·█· 0 –" in " ".join(printed.split())
    assert "[/] [2J :smile:" in printed
    assert "Too few blind votes" in printed


def test_exports_hold_no_discord_id_and_no_formula(awkward_report):
    in_json, in_csv = ratings("--format", "json"), ratings("--format", "csv")
    assert str(ADA) not in in_json + in_csv
    assert str(GUILD) not in in_json + in_csv
    assert json.loads(in_json)["rows"][0]["mean"] == 10 / 3
    control, odd = csv.DictReader(io.StringIO(in_csv))
    assert (control["order"], control["votes_4"], control["significant"]) == ("2", "2", "")
    assert odd["method"] == odd["label"] == "'=1+$\\x$"


def test_the_chart_is_a_png_with_or_without_votes(awkward_report):
    for report in (awkward_report, replace(awkward_report, rows=())):
        assert draw_chart(report).startswith(b"\x89PNG")


def test_a_damaged_database_ends_the_command_with_a_message(home):
    (home / "mummery.db").write_text("A shopping list.\n" * 50)
    result = CliRunner().invoke(main, ["ratings"])
    assert (result.exit_code, result.stdout) == (1, "")
    assert "damaged" in result.stderr
