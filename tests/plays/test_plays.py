import re
from itertools import groupby
from pathlib import Path

import pytest

import mummery_corpora
from mummery_engine.corpus.words import words_of
from mummery_engine.engine import Engine
from mummery_engine.errors import WritingError
from mummery_engine.lines import Direction, Heading, Speech
from mummery_engine.requests import PlayRequest

SERIES = Path(mummery_corpora.__file__).parent / "marigold"
SEEDS = range(25)


def speeches(play):
    return [line for line in play.lines if isinstance(line, Speech)]


def directions(play):
    return " ".join(line.text for line in play.lines if isinstance(line, Direction))


def scenes(play):
    runs = groupby(play.lines, lambda line: isinstance(line, Heading))
    return [list(lines) for is_heading, lines in runs if not is_heading]


def windows(words, size):
    return {tuple(words[at : at + size]) for at in range(len(words) - size + 1)}


async def test_a_play_has_front_matter_and_a_spoken_scene_for_each_beat(write):
    for seed in SEEDS:
        play = await write(seed)
        assert play.title
        assert play.cast[0].name.title() in play.logline
        assert isinstance(play.lines[0], Heading)
        assert len(scenes(play)) >= 5
        assert all(any(isinstance(line, Speech) for line in own) for own in scenes(play))
        assert {line.speaker for line in speeches(play)} == {role.name for role in play.cast}
        assert not re.search(r"[{}\[\]|]|,[,.]", directions(play))


async def test_everyone_is_introduced_before_speaking(write):
    for seed in SEEDS:
        play, shown = await write(seed), ""
        nouns = {role.name: role.description.split()[-1] for role in play.cast}
        for line in play.lines:
            if isinstance(line, Speech):
                assert line.speaker in shown
                assert nouns[line.speaker] in shown
            elif isinstance(line, Direction):
                shown += line.text


async def test_no_speech_copies_or_repeats(write):
    text = "\n".join(path.read_text("utf-8") for path in sorted(SERIES.glob("*.txt")))
    cued, text = text, re.sub(r"(?m)^[A-Z]+:", "", text)
    runs = windows(words_of(text), 8) | windows(words_of(cued), 8)
    sentences = {tuple(words_of(own)) for own in re.split(r"[.!?:\n]", text)}
    for seed in SEEDS:
        said = [line.text for line in speeches(await write(seed))]
        assert len({tuple(words_of(own)) for own in said}) == len(said)
        for speech in said:
            assert runs.isdisjoint(windows(words_of(speech), 8))
            own = [tuple(words_of(part)) for part in re.split(r"(?<!Mr)[.!?]", speech)]
            assert sentences.isdisjoint(words for words in own if len(words) >= 5)


async def test_every_spoken_word_stands_where_its_source_says(write):
    files = {path.name: path.read_text("utf-8").splitlines() for path in SERIES.glob("*.txt")}
    for seed in SEEDS:
        for speech in speeches(await write(seed)):
            cited = [word for source in speech.sources for word in words_of(source.text)]
            assert cited == words_of(speech.text)
            for source in speech.sources:
                words, row = words_of(source.text), files[source.file][source.line - 1]
                assert tuple(words) in windows(words_of(row), len(words))


async def test_the_same_seed_gives_the_same_play_whatever_came_before(write):
    first = [await write(seed) for seed in (1, 2, 3)]
    assert await Engine().write(PlayRequest(seed=3)) == first[2]
    assert len({play.lines for play in first}) == 3


async def test_named_characters_are_the_whole_cast_and_the_first_is_the_hero(write):
    for names in (("pim", "Odile"), ("tavi", "bruna", "pim"), ("gustav", "pim", "odile", "tavi")):
        for seed in range(8):
            play = await write(seed, cast=names)
            assert play.cast[0].name == names[0].upper()
            assert {line.speaker for line in speeches(play)} == {name.upper() for name in names}


async def test_one_named_character_is_given_company(write):
    play = await write(cast=("norbert",))
    assert play.cast[0].name == "NORBERT"
    assert len(play.cast) >= 3


async def test_someone_is_spoken_of_with_their_title(write, script):
    corpus = (script(6000, ("ADA", "MRS. VOLE"), more=["It was Mrs. Vole who rang the bell."]),)
    asked = {"corpus": corpus, "cast": ("ada", "mrs. vole")}
    talk = " ".join([own.text for seed in range(8) for own in speeches(await write(seed, **asked))])
    assert talk.count("Mrs. Vole") == talk.count("Vole") > 0


async def test_a_thing_is_not_called_by_a_surname(write, script):
    corpus = (script(3000, more=["I have met Mr. Goblet."]),)
    for seed in range(4):
        play = await write(seed, corpus=corpus, about="goblet")
        assert "goblet" in directions(play)
        assert not any("Goblet" in line.text for line in speeches(play))


async def test_a_misspelt_name_gets_a_close_match(write):
    with pytest.raises(WritingError, match="Did you mean GUSTAV"):
        await write(cast=("Gustv",))


async def test_a_subject_of_the_tales_is_in_the_plot(write):
    for seed in range(8):
        assert "dragon" in directions(await write(seed, about="dragons"))


async def test_a_thing_that_only_the_script_knows_becomes_the_prize(write):
    for seed in range(8):
        play = await write(seed, about="the haddock")
        assert "haddock" in play.logline
        assert "haddock" in directions(play)
        assert any("haddock" in line.text for line in speeches(play))


async def test_a_subject_that_fits_no_plot_is_talked_of_with_a_note():
    performance = await Engine().stream(PlayRequest(about="airlock", seed=1))
    lines = [line async for line in performance]
    assert any("airlock" in line.text for line in lines if isinstance(line, Speech))
    assert "only talk of it" in " ".join(performance.notes)


async def test_a_blend_casts_from_each_corpus(write, script):
    corpus = ("marigold", script(1500))
    for seed in range(6):
        names = {line.speaker for line in speeches(await write(seed, corpus=corpus))}
        assert names & {"ADA", "BEN", "CY"}
        assert names - {"ADA", "BEN", "CY"}


@pytest.mark.parametrize(
    ("size", "speakers", "cyrillic"),
    [
        (2000, ("ADA", "BEN"), False),
        (2000, ("ADA", "BEN", "CY"), True),
        (400, ("ADA", "BEN"), False),
    ],
    ids=["two speakers", "another language", "a short script"],
)
async def test_other_scripts_give_spoken_scenes(write, script, size, speakers, cyrillic):
    corpus = (script(size, speakers, cyrillic),)
    for seed in range(8):
        play = await write(seed, corpus=corpus)
        assert len(speeches(play)) >= len(scenes(play))
        assert len({line.speaker for line in speeches(play)}) == len(speakers)
        assert all(line.text.isascii() != cyrillic for line in speeches(play))


async def test_a_script_that_is_too_small_is_refused_before_any_line(script):
    with pytest.raises(WritingError, match=r"too few for a play.*Add more text"):
        await Engine().stream(PlayRequest(corpus=(script(6),), seed=1))


async def test_a_monologue_is_refused(write, script):
    with pytest.raises(WritingError, match="needs two"):
        await write(corpus=(script(300, ("ADA",)),))


async def test_a_name_within_a_name_is_not_taken_for_it(write, script):
    corpus = (script(1500, ("ADA", "VOLE", "MISS VOLE")),)
    for seed in range(5):
        play = await write(seed, corpus=corpus, cast=("ada", "vole", "miss vole"))
        mate = next(role for role in play.cast if role.name == "MISS VOLE")
        assert f"MISS VOLE, {mate.description.replace('Ada', 'ADA')}, " in directions(play)
        assert directions(play).count("MISS VOLE, ") == 1
