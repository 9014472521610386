from collections import Counter

import pytest

from mummery_corpora import FOLDER
from mummery_engine import SceneRequest, Speech
from mummery_engine.errors import SettingsError, WritingError


def speeches(piece):
    return [line for line in piece.lines if isinstance(line, Speech)]


@pytest.mark.parametrize(
    ("about", "forms"),
    [
        ("bicycle", {"bicycle", "bicycles", "bicycle's"}),
        ("TOMATOES", {"tomato", "tomatoes", "tomato's"}),
        ("the goat!", {"goat", "goats", "goat's"}),
        ("knitted", {"knit", "knits", "knitted", "knitting"}),
    ],
)
async def test_the_subject_is_spoken_of_in_some_form(scene, words, about, forms):
    for seed in range(8):
        piece = await scene(about=about, seed=seed)
        assert forms & {word for line in speeches(piece) for word in words(line.text)}


async def test_an_irregular_form_finds_its_word(scene, script):
    text = (FOLDER / "marigold" / "ep01.txt").read_text("utf-8").replace("parcel", "goose")
    piece = await scene(corpus=script(text), about="geese")
    assert any("goose" in line.text for line in speeches(piece))


async def test_a_subject_that_the_text_lacks_gets_near_words(scene):
    with pytest.raises(WritingError, match=r"Nobody in this text says 'bicicle'.*bicycle"):
        await scene(about="bicicle")


async def test_a_subject_that_is_only_partly_known_is_used_with_a_note(engine):
    performance = await engine.stream(SceneRequest(about="the zeppelin bicycle", seed=1))
    assert "zeppelin" in performance.notes[-1]


@pytest.mark.parametrize("about", ["Turnip", "turnip", "the prize turnip"])
async def test_a_subject_that_only_stands_mid_sentence_is_found(scene, shared, about):
    corpus = (str(shared / "cases" / "theme_word_mid_sentence.txt"),)
    assert "turnip" in (await scene(corpus=corpus, about=about, lines=1)).lines[0].text


@pytest.mark.parametrize(
    "cast",
    [("pim", "Odile"), ("TAVI", "SUNITA", "GUSTAV"), ("bruna", "pim", "norbert", "winifred")],
)
async def test_the_cast_that_was_asked_for_speaks_and_nobody_else(scene, cast):
    for seed in range(6):
        piece = await scene(cast=cast, seed=seed)
        assert {line.speaker for line in speeches(piece)} == {name.upper() for name in cast}


async def test_one_named_character_is_given_company(scene):
    speakers = {line.speaker for line in speeches(await scene(cast=("gustav",)))}
    assert speakers > {"GUSTAV"}


async def test_a_misspelt_name_gets_close_matches(scene):
    with pytest.raises(WritingError, match="Did you mean FENWICK"):
        await scene(cast=("Fenwik",))


async def test_a_blend_is_even_whatever_the_sizes(scene, script):
    text = (FOLDER / "marigold" / "ep02.txt").read_text("utf-8").replace(":", " TWO:")
    corpus = ("marigold", *script(text, "small.txt"))
    files = Counter()
    for seed in range(6):
        for line in speeches(await scene(corpus=corpus, seed=seed)):
            files[max(line.sources, key=lambda source: len(source.text)).file == "small.txt"] += 1
    assert 0.4 < files[True] / files.total() < 0.6


async def test_the_papers_methods_refuse_a_subject_rather_than_ignore_it(scene):
    with pytest.raises(SettingsError, match="reply"):
        await scene(method="plain", about="goat")


async def test_a_subject_deep_in_a_long_speech_is_still_spoken_of(scene, script):
    padding = " ".join(f"I counted {number} very small stamps that day." for number in range(40))
    speech = f"PIM: {padding} I really think the walrus is very tired. {padding}\n"
    corpus = script((FOLDER / "marigold" / "ep01.txt").read_text("utf-8") + speech)
    for seed in range(4):
        piece = await scene(corpus=corpus, about="walrus", seed=seed)
        assert any("walrus" in line.text for line in speeches(piece))


async def test_a_named_character_speaks_though_the_subject_is_another_works(scene, tmp_path):
    first, second = (FOLDER / "marigold" / f"ep0{n}.txt" for n in (1, 2))
    (tmp_path / "plays").mkdir()
    (tmp_path / "plays" / "a.txt").write_text(first.read_text("utf-8"), "utf-8")
    other = second.read_text("utf-8").replace(":", " TWO:") + "PIM TWO: Mind the walrus.\n"
    (tmp_path / "plays" / "b.txt").write_text(other, "utf-8")
    piece = await scene(corpus=(str(tmp_path / "plays"),), cast=("fenwick",), about="walrus")
    assert "FENWICK" in {line.speaker for line in speeches(piece)}
    assert any("walrus" in line.text for line in speeches(piece))


async def test_the_whole_cast_speaks_if_there_is_just_room(engine, scene):
    cast = ("ODILE", "PIM", "TAVI", "BRUNA")
    for seed in range(6):
        piece = await scene(cast=cast, lines=6, seed=seed)
        assert {line.speaker for line in speeches(piece)} == {*cast}
    assert "too few lines" in (await engine.stream(SceneRequest(cast=cast, lines=4))).notes[-1]


@pytest.mark.parametrize("about", ["bishop", "beehive", "loaves"])
async def test_a_subject_is_kept_where_cutting_its_sentence_would_be_easier(scene, about):
    assert any(about in line.text for line in speeches(await scene(about=about)))


async def test_strangers_take_up_each_others_words(scene, script, words):
    things = "anchor barrel candle donkey easel fiddle garlic helmet icicle jacket kettle"

    def talk(first, second, frame):
        lines = [frame.format(thing, number) for number in range(9) for thing in things.split()]
        return "\n".join(f"{(first, second)[at % 2]}: {line}" for at, line in enumerate(lines))

    blend = script(talk("ANA", "BEN", "The {}, {}?"), "a.txt")
    blend += script(talk("CY", "DI", "Take {1}, my {0}."), "b.txt")
    for seed in range(6):
        said, reply = (await scene(corpus=blend, seed=seed, lines=2)).lines
        assert set(words(said.text)) & set(words(reply.text))
