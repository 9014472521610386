import json
from pathlib import Path


def test_add_list_alias_and_remove(mummery, script):
    assert "24 speeches by 2 speakers" in mummery("corpus", "add", "mill", script).stderr
    rows = [row.split()[:3] for row in mummery("corpus", "list").stdout.splitlines()]
    assert ["mill", "script", "installed"] in rows and ["shaw", "script", "fetchable"] in rows
    assert "--replace" in mummery("corpus", "add", "mill", script, status=1).stderr
    mummery("corpus", "alias", "mill", "лев=Leo")
    assert "LEO: " in mummery("corpus", "export", "mill").stdout
    mummery("corpus", "remove", "mill")
    listed = mummery("corpus", "list", "--format", "json").stdout.splitlines()
    assert "mill" not in [json.loads(line)["name"] for line in listed]


def test_show_as_json_has_the_counts_alone(mummery, script):
    assert json.loads(mummery("corpus", "show", script, "--format", "json").stdout) == {
        "words": 175,
        "speeches": 24,
        "directions": 1,
        "headings": 1,
        "speakers": {"ZOË": 12, "ЛЕВ": 12},
    }
    Path("fox.txt").write_text("The fox went down to the river. " * 5)
    shown = mummery("corpus", "show", "fox.txt", "--tales", "--format", "json").stdout
    assert json.loads(shown) == {"words": 35, "tales": 1}


def test_show_charts_the_cast_and_keeps_names_literal(mummery, script):
    Path(script).rename("[bold]x.txt")
    shown = mummery("corpus", "show", "[bold]x.txt").stdout
    assert "ZOË 12 ▇▇▇" in shown
    assert all(part in shown for part in ("[bold]x", "transcript", "Topics", "Left out"))


def test_export_as_json_is_one_source_scene_a_line(mummery, script):
    Path("two.txt").write_bytes(Path(script).read_bytes() * 2)
    printed = mummery("corpus", "export", "two.txt", "--format", "json").stdout
    assert [len(json.loads(line)["lines"]) for line in printed.splitlines()] == [26, 26]


def test_an_encoding_can_be_given(mummery):
    Path("old.txt").write_text("ЗОЯ: Где ключ?\nЛЕВ: На столе.\n" * 3, "koi8_r")
    assert "ЗОЯ: Где ключ?" in mummery("corpus", "export", "old.txt", "--encoding", "koi8-r").stdout
    assert (
        "klingon" in mummery("scene", "--corpus", "old.txt", "--encoding=klingon", status=1).stderr
    )


def test_an_alias_needs_both_sides(mummery, script):
    assert "OTHER=NAME" in mummery("corpus", "add", "m", script, "--alias", "ZOË", status=2).stderr


def test_the_mirror_can_be_given(mummery):
    message = mummery("corpus", "fetch", "rur", "--mirror", "elsewhere/{id}", status=1).stderr
    assert "elsewhere/59112 is not a web address" in message


def test_a_data_folder_that_cannot_be_written_is_named(mummery, scene, script):
    env = {"MUMMERY_HOME": str(Path(script, "home").absolute())}
    assert "MUMMERY_HOME" in mummery("corpus", "add", "mill", script, env=env, status=1).stderr
    assert mummery(*scene, "--seed", 1, env=env).stdout == mummery(*scene, "--seed", 1).stdout


def test_an_empty_path_does_not_add_the_working_folder(mummery, script):
    assert "empty" in mummery("corpus", "add", "mill", "", status=2).stderr
