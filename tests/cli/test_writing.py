import json
from pathlib import Path

import pytest

from mummery_engine.export.formats import SUFFIXES


def test_a_pipe_gets_clean_text_and_the_seed_goes_apart(mummery, scene):
    result = mummery(*scene, "--seed", 7)
    assert "ZOË: " in result.stdout or "ЛЕВ: " in result.stdout
    assert "\x1b" not in result.stdout and "Seed" not in result.stdout
    assert "Seed 7" in result.stderr


def test_any_piece_of_a_batch_replays_alone(mummery, scene):
    batch = mummery(*scene, "--count", 3, "--format", "json").stdout.splitlines()
    seeds = [json.loads(line)["seed"] for line in batch]
    assert seeds == [seeds[0], seeds[0] + 1, seeds[0] + 2]
    assert mummery(*scene, "--seed", seeds[2], "--format", "json").stdout == batch[2] + "\n"


@pytest.mark.parametrize(("format", "suffix"), SUFFIXES.items())
def test_a_file_gets_what_a_pipe_would(mummery, scene, format, suffix):
    batch = (*scene, "--seed", 1, "--count", 2)
    assert mummery(*batch, "--output", f"scène 1{suffix}").stdout == ""
    assert Path(f"scène 1{suffix}").read_bytes() == mummery(*batch, "--format", format).stdout_bytes


def test_options_override_the_config_file_wherever_it_is_named(mummery, script):
    Path("mine.toml").write_text('[scene]\nmethod = "plain"\norder = 3\nlines = 2\n')
    scene = ("scene", "--corpus", script, "--lines", 5, "--seed", 1, "--format", "json")
    before = mummery("--config", "mine.toml", *scene).stdout
    assert mummery(*scene, "--config", "mine.toml").stdout == before
    request = json.loads(before)["request"]
    assert (request["method"], request["order"], request["lines"]) == ("plain", 3, 5)


def test_config_without_a_file_asks_for_one(mummery):
    assert "requires an argument" in mummery("scene", "--config", status=2).stderr


def test_the_output_can_start_with_a_tilde_that_the_shell_left(mummery, scene, tmp_path):
    mummery(
        *scene, "--output=~/mine.txt", env=dict.fromkeys(["HOME", "USERPROFILE"], str(tmp_path))
    )
    assert ": " in (tmp_path / "mine.txt").read_text("utf-8")


def test_an_experiment_does_not_take_an_empty_path_for_the_working_folder(mummery):
    assert "empty" in mummery("experiment", "--output", "", status=2).stderr


def test_a_note_is_told_once_in_a_batch(mummery, script):
    Path("blank.txt").touch()
    told = mummery("scene", "--corpus", ".", "--method", "plain", "--count", 3).stderr
    assert told.count("Skipped blank.txt") == 1


def test_a_wrong_setting_is_named(mummery):
    Path("config.toml").write_text("[scene]\nlnes = 3\n")
    assert "lnes" in mummery("scene", status=1).stderr


def test_a_story_takes_its_hero_as_one_line(mummery):
    printed = mummery("story", "--hero", "Ada\nLee", "--seed", 1, "--format", "json").stdout
    tale = json.loads(printed)
    assert tale["kind"] == "story"
    assert any("Ada Lee" in line["text"] for line in tale["lines"])


@pytest.mark.parametrize(
    "options",
    [
        ("--lines", 0),
        ("--lines", 10**9),
        ("--count", 0),
        ("--count", 10**9),
        ("--seed", -1),
        ("--seed", 10**30),
        ("--seed", 2**53, "--count", 2),
        ("--order", 5),
        ("--max-copy", 0),
        ("--attempts", "many"),
        ("--about", "x" * 10_000),
        ("--cast", "a,b,c,d,e"),
        ("--corpus", "a") * 9,
        ("--format", "docx"),
        ("--output", ""),
        ("--output", "."),
        ("--output", "new-folder/"),
    ],
    ids=lambda options: options[0],
)
def test_an_absurd_value_is_bad_usage_that_names_its_option(mummery, options):
    result = mummery("scene", *options, status=2)
    assert options[0] in result.stderr.splitlines()[-1] and result.stdout == ""


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no corpus"),
        (b"", "empty"),
        (bytes(range(256)), "binary"),
        (b"It rained.", "speakers"),
    ],
    ids=["missing", "empty", "binary", "prose"],
)
def test_a_bad_corpus_gets_one_message_and_spares_the_output(mummery, content, cause):
    if content is not None:
        Path("bad.txt").write_bytes(content)
    Path("out.txt").write_text("yesterday")
    result = mummery("scene", "--corpus", "bad.txt", "--output", "out.txt", status=1)
    (message,) = result.stderr.splitlines()
    assert cause in message and "bad.txt" in message
    assert Path("out.txt").read_text() == "yesterday"


def test_the_output_cannot_be_the_corpus(mummery, scene, script):
    before = Path(script).read_bytes()
    assert "part of the corpus" in mummery(*scene, "--output", script, status=1).stderr
    mummery("corpus", "export", ".", "--output", script, status=1)
    assert Path(script).read_bytes() == before


def test_a_bad_output_is_refused_before_any_work(mummery):
    assert "no folder" in mummery("scene", "--corpus", "?", "-o", "nil/a.txt", status=1).stderr
    assert "--format" in mummery("scene", "--corpus", "?", "-o", "a.docx", status=2).stderr
