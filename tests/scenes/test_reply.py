import asyncio
import re
from difflib import SequenceMatcher
from itertools import groupby, pairwise

import pytest

from mummery_corpora import FOLDER
from mummery_engine import Direction, Engine, Heading, SceneRequest, Speech
from mummery_engine.errors import WritingError

EPISODES = {
    path.name: path.read_text("utf-8").splitlines() for path in (FOLDER / "marigold").iterdir()
}

TALK_IN_RUSSIAN = [("ПЁТР", "котов"), ("ИВАН", "мостов"), ("ПЁТР", "домов"), ("ИВАН", "садов")]
WITHOUT_IVAN = [("ПЁТР", "лет"), ("АННА", "зим"), ("ПЁТР", "дней")]
ARRIVALS = (" in.", " enters.", " appears.", " arrives.")


def speeches(piece):
    return [line for line in piece.lines if isinstance(line, Speech)]


@pytest.fixture
async def scenes():
    engine = Engine()
    return await asyncio.gather(*(engine.write(SceneRequest(seed=seed)) for seed in range(40)))


async def test_a_scene_has_a_title_a_heading_and_two_to_four_characters(scenes):
    for piece in scenes:
        assert piece.title
        assert len(piece.lines) == 16
        assert isinstance(piece.lines[0], Heading)
        assert 2 <= len({line.speaker for line in speeches(piece)}) <= 4


@pytest.mark.parametrize("lines", [1, 2, 3, 4, 5, 7, 11, 23, 120])
async def test_a_scene_has_the_lines_asked_for(scene, lines):
    assert len((await scene(lines=lines)).lines) == lines


async def test_no_line_repeats(scene, words):
    lines = [words(line.text) for line in (await scene(lines=200)).lines]
    assert len(set(lines)) == len(lines)


async def test_sources_name_the_file_and_line_of_every_word(scenes, words):
    for line in (line for piece in scenes for line in piece.lines):
        assert words(" ".join(source.text for source in line.sources)) == words(line.text)
        for source in line.sources:
            cited = EPISODES[source.file][source.line - 1]
            assert " ".join(words(source.text)) in " ".join(words(cited)), (line, cited)


async def test_a_scene_leaves_a_passage_after_four_speeches_and_never_returns(scenes):
    for piece in scenes:
        places = [main_source(line) for line in speeches(piece)]
        passages = [0]
        for (file, before), (other, after) in pairwise(places):
            passages.append(passages[-1] + (file != other or not 0 < after - before <= 6))
        assert max(len([*run]) for _, run in groupby(passages)) <= 4
        for at, (file, line) in enumerate(places):
            near = [
                n for n, (f, other) in enumerate(places) if f == file and abs(other - line) <= 8
            ]
            assert {passages[n] for n in near} == {passages[at]}


def main_source(line):
    """Return the cited line that gives a speech the most, and that it is most like."""

    def claim(place):
        file, number = place
        given = sum(len(own.text) for own in line.sources if (own.file, own.line) == place)
        said, cited = f"{line.speaker}: {line.text}", EPISODES[file][number - 1]
        return given * SequenceMatcher(None, said, cited, False).ratio()

    return max(((source.file, source.line) for source in line.sources), key=claim)


async def test_a_late_speaker_is_brought_on_before_speaking(scenes):
    late = arrived = 0
    for piece in scenes:
        heard = {line.speaker for line in speeches(piece)[:4]}
        entered = set()
        for line in piece.lines:
            if isinstance(line, Direction) and line.text.endswith(ARRIVALS):
                entered.add(line.text.split()[0])
            elif isinstance(line, Speech) and line.speaker not in heard:
                heard.add(line.speaker)
                late, arrived = late + 1, arrived + (line.speaker in entered)
    assert arrived >= 0.8 * late > 0


async def test_nobody_arrives_who_has_already_spoken(scenes):
    for piece in scenes:
        heard = set()
        for line in piece.lines:
            if isinstance(line, Speech):
                heard.add(line.speaker)
            elif line.text.endswith(ARRIVALS):
                assert line.text.split()[0] not in heard


async def test_characters_speak_their_own_lines(scenes):
    for line in (line for piece in scenes for line in speeches(piece)):
        cited = (EPISODES[source.file][source.line - 1] for source in line.sources)
        assert any(row.startswith(line.speaker) for row in cited), line


async def test_directions_are_about_those_who_speak_and_nobody_talks_after_leaving(scenes):
    for piece in scenes:
        cast = {line.speaker for line in speeches(piece)}
        for at, line in enumerate(piece.lines):
            if isinstance(line, Direction):
                assert set(re.findall(r"\b[A-Z]{3,}\b", line.text)) <= cast
                if re.search(r"\b(exits|leaves|goes out)\b", line.text):
                    assert at == len(piece.lines) - 1


async def test_many_directions_handle_a_thing_that_is_spoken_of(scenes, words):
    handled = []
    for piece in scenes:
        said = {word for line in speeches(piece) for word in words(line.text)}
        for line in piece.lines:
            if isinstance(line, Direction):
                handled.append(not said.isdisjoint(re.findall(r"\bthe (\w+)\.", line.text)))
    assert sum(handled) > len(handled) / 4


async def test_a_group_is_not_given_a_verb_for_one(scene, script):
    text = "\n".join(EPISODES["ep01.txt"]).replace("PIM", "THE TWINS").replace("ODILE", "ALL")
    pieces = [await scene(corpus=script(text), seed=seed) for seed in range(12)]
    assert {"THE TWINS", "ALL"} <= {line.speaker for piece in pieces for line in speeches(piece)}
    for line in (line for piece in pieces for line in piece.lines):
        assert not (isinstance(line, Direction) and line.text.startswith(("THE TWINS", "ALL")))


async def test_nobody_addresses_themselves(scenes):
    for line in (line for piece in scenes for line in speeches(piece)):
        assert not re.search(rf", {line.speaker.title()}[.?!]", line.text), line


async def test_consecutive_seeds_give_different_scenes(scenes):
    lines = [line.text for piece in scenes for line in speeches(piece)]
    assert len(set(lines)) > 0.85 * len(lines)


async def test_a_text_too_small_says_how_large_it_is_and_what_would_help(scene, script):
    corpus = script("ANA: The tide is out.\nBEN: Then we walk.\nANA: Bring the lamp.\n")
    with pytest.raises(WritingError, match=r"10 spoken words.*Add more text"):
        await scene(corpus=corpus)


async def test_slurs_in_the_text_are_passed_over(scene, script):
    from mummery_engine.decency import SLURS, offensive

    rows = EPISODES["ep01.txt"]
    slur = min(SLURS)
    rows = [
        f"{row} You {slur}." if at % 9 == 0 and ": " in row else row for at, row in enumerate(rows)
    ]
    corpus = script("\n".join(rows))
    for seed in range(10):
        assert not any(
            offensive(line.text) for line in (await scene(corpus=corpus, seed=seed)).lines
        )


@pytest.mark.parametrize("name", ["cyrillic", "abbreviations", "every_line_bracketed"])
async def test_the_small_cases_give_a_line_or_two(scene, shared, name):
    piece = await scene(corpus=(str(shared / "cases" / f"{name}.txt"),), lines=2, method="plain")
    assert all(line.text.strip() for line in piece.lines)
    assert not any(line.text.endswith(("INT.", "Capt.", "Lt.", "Mme.")) for line in piece.lines)


async def test_a_printed_play_gives_a_scene_with_its_characters(engine, scene, shared):
    corpus = (str(shared / "data" / "gutenberg" / "pg844.txt"),)
    cast = {line.speaker for line in speeches(await scene(corpus=corpus))}
    assert len(cast) >= 2
    assert cast <= set(await engine.cast(corpus))


def transcript(speakers):
    """Give the first episode's speeches to other speakers."""
    said = [row.partition(": ")[2] for row in EPISODES["ep01.txt"] if re.match(r"[A-Z]+: ", row)]
    return "\n".join(f"{who}: {text}" for who, text in zip(speakers, said, strict=False))


async def test_speakers_who_never_take_turns_still_converse(scene, script):
    corpus = script(transcript(["ANN"] * 130 + ["BEN"] * 130 + ["CY"] * 130))
    for seed in range(4):
        assert len({line.speaker for line in speeches(await scene(corpus=corpus, seed=seed))}) > 1


async def test_a_tiny_text_is_not_played_straight_through(scene, script):
    rows = [f"{'ANA' if number % 2 else 'BEN'}: Take {number}." for number in range(18)]
    for seed in range(6):
        piece = await scene(corpus=script("\n".join(rows)), seed=seed, lines=9)
        numbers = [line.sources[0].line for line in speeches(piece)]
        assert all(numbers[at + 4] - numbers[at] != 4 for at in range(len(numbers) - 4))


async def test_an_exit_in_another_language_is_not_taken_for_a_gesture(scene, script):
    rows = []
    for number in range(60):
        rows += [f"{who}: Вот {number} {word}." for who, word in TALK_IN_RUSSIAN]
        rows += ["[ИВАН уходит.]", *(f"{who}: Ну {number} {word}." for who, word in WITHOUT_IVAN)]
    for seed in range(6):
        piece = await scene(corpus=script("\n".join(rows)), seed=seed)
        assert not any("уходит" in line.text for line in piece.lines[:-1])
