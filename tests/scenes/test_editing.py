from itertools import pairwise

import pytest
from msgspec.structs import replace

from mummery_engine import Direction, Speech
from mummery_engine.errors import WritingError

ARRIVALS = (" in.", " enters.", " appears.", " arrives.")


async def test_every_line_has_alternatives_of_its_own_kind_and_speaker(engine, scene):
    piece = await scene()
    for index, line in enumerate(piece.lines):
        others = await engine.alternatives(piece, index, 3, seed=1)
        assert 1 <= len(others) == len({other.text for other in others}) <= 3
        for other in others:
            assert type(other) is type(line)
            assert getattr(other, "speaker", "") == getattr(line, "speaker", "")
            assert other.text not in [own.text for own in piece.lines]
            assert other.sources


async def test_a_rewrite_can_be_replayed_from_its_seed(engine, scene):
    piece = await scene()
    assert await engine.rewrite(piece, 3, seed=5) == await engine.rewrite(piece, 3, seed=5)


async def test_a_line_that_is_not_there_is_named(engine, scene):
    with pytest.raises(WritingError, match="no line 99"):
        await engine.rewrite(await scene(), 99)


async def test_a_typed_line_is_answered_on_its_subject_by_someone_else(engine, scene):
    piece = await scene(cast=("pim", "tavi"))
    piece = replace(
        piece, lines=(*piece.lines[:1], Speech("PIM", "Where did you get that bicycle?"))
    )
    answers = [(await engine.answer(piece, silent="PIM", seed=seed))[0] for seed in range(8)]
    assert "PIM" not in {answer.speaker for answer in answers}
    assert len({answer.text for answer in answers}) > 1


@pytest.mark.parametrize("typed", ["", "???", "zzz qqq", "[b]x[/b] " * 300, "Привет"])
async def test_anything_that_a_stranger_types_gets_an_answer(engine, scene, typed):
    piece = replace(await scene(), lines=(Speech("ME", typed),))
    (answer,) = await engine.answer(piece, silent="ME", seed=1)
    assert answer.speaker in await engine.cast(["marigold"])


async def test_next_words_go_on_from_what_was_typed_or_finish_it(engine):
    assert "know" in await engine.next_words(["marigold"], "PIM", "I don't ")
    assert (await engine.next_words(["marigold"], "PIM", "It's a bicy"))[0] == "bicycle"
    assert "I" in await engine.next_words(["marigold"], "PIM", "")


async def test_next_words_follow_the_characters_voice(engine):
    async def after_i(speaker):
        return await engine.next_words(["marigold"], speaker, "I ", 1)

    assert await after_i("NORBERT") != await after_i("PIM")


async def test_a_source_is_shown_among_its_neighbours(engine, scene):
    line = next(line for line in (await scene()).lines if isinstance(line, Speech))
    source = max(line.sources, key=lambda source: len(source.text))
    around = await engine.context(["marigold"], source)
    assert 3 <= len(around) <= 5
    assert source.line in [own.sources[0].line for own in around]


async def test_nobody_answers_their_own_line(engine, scene):
    piece = replace(await scene(), lines=(Speech("PIM", "Where is the goat?"),))
    speakers = ["PIM", *(line.speaker for line in await engine.answer(piece, 3, seed=1))]
    assert all(one != other for one, other in pairwise(speakers))


@pytest.mark.parametrize("going", ["TAVI exits.", "Exit Tavi", "Tavi goes out, whistling."])
async def test_whoever_has_gone_out_does_not_answer(engine, scene, going):
    piece = await scene(cast=("pim", "tavi"))
    piece = replace(piece, lines=(*piece.lines, Direction(going)))
    assert "TAVI" not in {line.speaker for line in await engine.answer(piece, 4, seed=1)}


async def test_a_rewritten_direction_keeps_to_those_on_stage(engine, scene):
    entrances = 0
    for seed in range(12):
        piece = await scene(seed=seed)
        for index, line in enumerate(piece.lines[3:], 3):
            if isinstance(line, Direction):
                heard = {own.speaker for own in piece.lines[:index] if isinstance(own, Speech)}
                actor = line.text.split()[0]
                others = await engine.alternatives(piece, index, 3, seed=1)
                assert {own.text.split()[0] for own in others} <= heard | {actor}
                if line.text.endswith((" enters.", " comes in.")):
                    entrances += 1
                    assert all(own.text.endswith(ARRIVALS) for own in others)
    assert entrances


@pytest.mark.parametrize(
    "typed", ["Where is the goat?", "Why are you so angry?", "And what is for dinner?"]
)
async def test_an_open_question_is_not_answered_with_yes_or_no(engine, scene, words, typed):
    for seed in range(5):
        piece = await scene(seed=seed)
        asked = replace(piece, lines=(*piece.lines, Speech("PIM", typed)))
        (answer,) = await engine.answer(asked, seed=seed)
        assert words(answer.text)[0] not in ("yes", "no")
