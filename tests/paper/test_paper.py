import os
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest

from mummery_engine.lines import Direction, Speech
from mummery_engine.requests import SceneRequest
from mummery_engine.scenes.paper import END_SCENE, paper_lines

METHODS = ("plain", "byline", "scriptlist")


def scene(corpus, seed=0, cast=(), method="plain", **settings):
    request = SceneRequest(method=method, **settings)
    return list(paper_lines(corpus, request, np.random.default_rng(seed), cast))


def test_a_plain_scene_has_sixteen_lines_of_both_kinds(harbour):
    lines = scene(harbour)
    assert len(lines) == 16
    assert {type(line) for line in lines} == {Speech, Direction}


@pytest.mark.parametrize("method", METHODS)
def test_every_line_cites_where_its_words_stand(harbour, harbour_rows, method):
    for line in scene(harbour, method=method):
        if line != END_SCENE:
            assert " ".join(source.text for source in line.sources) == line.text
            assert all(source.text in harbour_rows[source.line - 1] for source in line.sources)


def test_the_kinds_of_line_follow_a_third_order_chain(compiled):
    corpus = compiled(["A: One.", "A: Two.", "A: Three.", "[A bell.]"] * 5)
    for seed in range(10):
        directions = [at for at, line in enumerate(scene(corpus, seed)) if type(line) is Direction]
        assert [b - a for a, b in pairwise(directions)] == [4, 4, 4]


def test_a_line_carries_on_from_the_last_one(compiled):
    verse = ["Tinker comes first.", "Tailor follows him.", "Soldier is last."]
    said = [line.text for line in scene(compiled([f"A: {words}" for words in verse]))]
    assert all(verse.index(b) == (verse.index(a) + 1) % 3 for a, b in pairwise(said))


def test_a_speaker_has_spoken_or_been_named_before(compiled):
    rows = ["ORLA: Where is Mrs. Vole's cat?", "MRS VOLE: He went out.", "BRAM: Good.", "HE: No."]
    corpus, followers = compiled(rows), set()
    for seed in range(30):
        first, *rest = scene(corpus, seed)
        named = "Vole" in first.text
        for line in rest:
            assert line.speaker == first.speaker or (named and line.speaker == "MRS VOLE")
            named |= "Vole" in line.text
        followers |= {(first.speaker, line.speaker) for line in rest}
    assert ("BRAM", "MRS VOLE") in followers


def test_only_the_chosen_cast_speaks(compiled):
    corpus = compiled(["ORLA: Fetch Bram.", "BRAM: Fetch Orla.", "PIM: Fetch me."])
    assert {line.speaker for line in scene(corpus, cast=("PIM", "ORLA"))} == {"PIM", "ORLA"}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("order", [2, 4])
@pytest.mark.parametrize(
    "rows", [["A: Oh"], ["ACT ONE", "A: ...", "[Rain.]"], ["ЗОЯ: Кот спит.", "ЛЕВ: Кот ушёл."]]
)
def test_tiny_corpora_give_whole_lines(compiled, rows, order, method):
    lines = scene(compiled(rows), method=method, order=order)
    assert lines[0] != END_SCENE
    assert all(line.text in " ".join(rows) for line in lines if line != END_SCENE)


def test_a_blend_is_even_whatever_the_sizes(compiled):
    large = ["A: We sold the wool today.", "[A cart passes.]"] * 200
    corpus = compiled(large, ["B: We sold the moon today."])
    said = [line.text for line in scene(corpus, lines=500) if type(line) is Speech]
    assert np.mean(["moon" in words for words in said]) == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize("method", ["byline", "scriptlist"])
def test_a_scene_ends_when_no_attempt_keeps_to_the_topic(compiled, method):
    corpus = compiled(["A: Bees swarm.", "A: Ships sink."])
    assert scene(corpus, method=method)[1:] == [END_SCENE]


def test_byline_looks_at_the_last_line_and_scriptlist_at_them_all(compiled):
    corpus = compiled(["A: It is a fox.", "A: The fox and the hen.", "A: Oh, a hen."])
    settings = {"matches": 1, "lines": 4}
    seed = next(seed for seed in range(50) if scene(corpus, seed)[0].text == "It is a fox.")
    assert scene(corpus, seed, method="byline", **settings)[3] == END_SCENE
    assert scene(corpus, seed, method="scriptlist", **settings)[3].text == "It is a fox."


def test_more_attempts_and_fewer_matches_give_longer_scenes(harbour):
    def length(**settings):
        return sum(len(scene(harbour, seed, method="byline", **settings)) for seed in range(15))

    usual = length(matches=1, attempts=20)
    assert usual > 1.5 * length(matches=1, attempts=2)
    assert usual > length(matches=9, attempts=20)


def print_scenes(path, method, hash_seed):
    program = (
        "import sys; from mummery_tui.cli.main import main; main(standalone_mode=False);"
        "print({'gensim', 'scipy'} & set(sys.modules) or 'light', file=sys.stderr)"
    )
    options = ["--corpus", path, "--method", method, "--seed=3", "--count=5", "--format=json"]
    return subprocess.run(
        [sys.executable, "-c", program, "scene", *options],
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
        capture_output=True,
        check=True,
    )


@pytest.mark.parametrize("method", ["plain", "scriptlist"])
def test_a_seed_gives_the_same_bytes_in_another_process(harbour_rows, tmp_path, method):
    path = tmp_path / "harbour.txt"
    path.write_text("\n".join(harbour_rows), "utf-8")
    first, second = (print_scenes(path, method, hash_seed) for hash_seed in "12")
    assert first.stdout == second.stdout
    assert first.stdout.count(b"\n") == 5
    assert (b"light" in second.stderr) == (method == "plain")
