import csv
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from mummery_corpora import FOLDER
from mummery_engine.engine import Engine
from mummery_engine.experiment.grid import GRID, Plan
from mummery_tui.cli.main import main

SCRIPTS = 3


def mummery(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def command(corpus, output):
    return ["experiment", f"--corpus={corpus}", f"--output={output}", f"--scripts={SCRIPTS}"]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("[!.]*.*")}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus") / "Pim & Co"
    folder.mkdir()
    for episode in sorted((FOLDER / "marigold").glob("*.txt"))[:4]:
        shutil.copy(episode, folder)
    return folder


@pytest.fixture(scope="module")
def finished(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MUMMERY_HOME", str(folder / "home"))
        result = mummery(*command(corpus, folder / "study"), "--workers=1")
    assert result.exit_code == 0, result.output
    assert len(re.findall("^(Held|Did not hold): ", result.stdout, re.MULTILINE)) == 4
    return folder / "study"


@pytest.fixture
def rows(finished):
    return list(csv.DictReader((finished / "results.csv").read_text("utf-8").splitlines()))


def test_the_table_covers_the_grid_and_ranks_ten(rows):
    methods = [row["method"] for row in rows]
    assert methods == ["byline"] * 27 + ["scriptlist"] * 27 + ["plain"] * 3 + ["reply"]
    assert {row["scripts"] for row in rows} == {str(SCRIPTS)}
    assert {float(row["mean_length"]) for row in rows if row["method"] == "plain"} == {16}
    assert sorted(int(row["rank"]) for row in rows if row["rank"]) == list(range(1, 11))


def test_the_report_needs_no_other_file_and_keeps_text_as_text(finished):
    page = (finished / "report.html").read_text("utf-8")
    assert re.findall(r'(?:src|href)="(.{14})', page) == ["data:image/png"] * 3
    assert "Pim &amp; Co" in page
    assert "Pim & Co" not in page
    assert all((finished / f"figure-{n}.png").read_bytes().startswith(b"\x89PNG") for n in "123")


def test_saved_scripts_can_be_replayed_from_the_table(corpus, finished, rows):
    row = rows[29]
    settings = [f"--{name}={row[name]}" for name in ("method", "order", "matches", "attempts")]
    batch = [f"--seed={row['first_seed']}", f"--count={SCRIPTS}", "--format=json"]
    saved = finished / "scripts" / "scriptlist-order2-matches1-attempts75.jsonl"
    printed = mummery("scene", "--corpus", corpus, *settings, *batch)
    assert printed.stdout_bytes == saved.read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_is_quiet_and_more_workers_resume_to_the_same_results(corpus, finished, tmp_path):
    study = tmp_path / "study"
    program = [sys.executable, "-c", "from mummery_tui.cli.main import main; main()"]
    with subprocess.Popen(
        [*program, *command(corpus, study)], stderr=subprocess.PIPE, start_new_session=True
    ) as process:
        while process.poll() is None and len(list(study.glob("scripts/*.jsonl"))) < 2:
            time.sleep(0.005)
        os.killpg(process.pid, signal.SIGINT)
        said = process.communicate()[1].decode()
    assert process.returncode != 0
    assert "resume" in said
    assert "Traceback" not in said

    damaged, kept, *_ = sorted(study.glob("scripts/*.jsonl"))
    damaged.write_bytes(damaged.read_bytes()[:-20])
    written = kept.stat().st_mtime_ns
    assert mummery(*command(corpus, study), "--workers=3").exit_code == 0
    assert kept.stat().st_mtime_ns == written
    assert contents(study) == contents(finished)


async def test_the_best_can_be_queued_for_blind_rating(corpus, finished, tmp_path):
    study = shutil.copytree(finished, tmp_path / "study")
    steps = []
    async with Engine() as engine:
        plan = Plan(corpus=(str(corpus),), scripts=SCRIPTS)
        outcome = await engine.experiment(plan, study, 1, lambda *step: steps.append(step))
        await engine.store.queue.add(outcome.samples)
        assert await engine.store.queue.waiting() == len(outcome.samples) > 0
    best = {(r.cell.method, r.cell.order, r.cell.matches, r.cell.attempts) for r in outcome.best}
    requests = [sample.request for sample in outcome.samples]
    assert {(r.method, r.order, r.matches, r.attempts) for r in requests} <= best
    assert ("Writing scripts", 58, 58) in steps


def test_another_experiments_folder_is_left_alone(corpus, finished):
    before = contents(finished)
    result = mummery(*command(corpus, finished), "--seed=9")
    assert result.exit_code == 1
    assert "another experiment" in result.stderr
    assert contents(finished) == before


def test_a_folder_of_other_files_is_left_alone(corpus, tmp_path):
    (study := tmp_path / "study").mkdir()
    (study / "results.csv").write_bytes(b"mine")
    assert "other files" in mummery(*command(corpus, study)).stderr
    assert contents(study) == {Path("results.csv"): b"mine"}


def test_a_file_that_cannot_be_written_ends_the_run_at_once(corpus, finished, tmp_path):
    (study := tmp_path / "study").mkdir()
    shutil.copy(finished / "experiment.json", study)
    (study / "scripts" / f"{GRID[0].name}.txt").mkdir(parents=True)
    result = mummery(*command(corpus, study), "--workers=1")
    assert (result.exit_code, "Can't write" in result.stderr) == (1, True)
    assert not (study / "scripts" / f"{GRID[-1].name}.txt").exists()


def test_a_tiny_corpus_gets_a_report_until_it_changes(tmp_path):
    play, study = tmp_path / "play.txt", tmp_path / "study"
    play.write_text("ORLA: Oh.\nBRAM: No.\nORLA: Oh, no.\nBRAM: So.\n", "utf-8")
    result = mummery(*command(play, study), "--queue")
    assert "Not measurable: Higher orders copy more" in result.stdout
    assert "waiting to be rated" in result.stderr
    play.write_text("ORLA: Ah.\nBRAM: No.\nORLA: Ah, no.\nBRAM: So.\n", "utf-8")
    assert "corpus changed" in mummery(*command(play, study)).stderr


def test_workers_read_in_the_encoding_that_is_set(tmp_path):
    play, config = tmp_path / "play.txt", tmp_path / "config.toml"
    play.write_text("ЗОЯ: Где ключ?\nЛЕВ: На столе.\n" * 3, "koi8_r")
    config.write_text('[corpora]\nencoding = "koi8-r"\n')
    mummery("--config", config, *command(play, tmp_path / "study"), "--workers=1")
    plain = next((tmp_path / "study" / "scripts").glob("plain*.txt"))
    assert "ЗОЯ: " in plain.read_text("utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a name that is not Unicode")
def test_a_path_that_cannot_be_recorded_is_refused(tmp_path):
    (play := tmp_path / "caf\udce9.txt").write_text("ORLA: Oh.\nBRAM: No.\n" * 2)
    assert "Rename it" in mummery(*command(play, tmp_path / "study")).stderr
