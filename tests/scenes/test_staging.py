"""The directions, headings and titles around the talk."""

import pytest

from mummery_engine import Direction


def play(setting="INT. BARN - DAY", direction="", subject="Box {}?"):
    """Return a two-hander with one direction after every exchange."""
    rows = [setting, "", "CY: Good morning.", ""]
    for number in range(90):
        rows += [f"ANA: {subject.format(number)}", "", f"BEN: No, {number}.", ""]
        rows += [f"[{direction}]", ""] * bool(direction)
    return "\n".join(rows)


@pytest.fixture
def directions(scene, script):
    async def of(direction):
        corpus = script(play(direction=direction))
        pieces = [await scene(corpus=corpus, cast=("Ana", "Ben"), seed=seed) for seed in range(6)]
        lines = [line for piece in pieces for line in piece.lines[:-1]]
        return {line.text for line in lines if isinstance(line, Direction)}

    return of


async def test_a_direction_without_a_name_is_the_last_speakers(directions):
    assert "BEN blots the box." in await directions("Blots the box.")


@pytest.mark.parametrize(
    "direction",
    [
        *("Trumpets.", "Witches vanish.", "Guns within."),
        *("Sits by CY.", "Straightens CY's collar.", "Hugs mother."),
        *("BEN sleeps.", "BEN faints.", "BEN plunges overboard."),
        *("BEN moves L.", "BEN crosses R."),
    ],
)
async def test_nobody_does_a_noise_or_what_needs_the_absent_or_ends_the_talk(directions, direction):
    last_word = direction.split()[-1].lower()
    assert not any(text.lower().endswith(last_word) for text in await directions(direction))


@pytest.mark.parametrize(
    ("setting", "heading"),
    [
        ("A room at Sir Hugh Vane's house.", "ROOM AT SIR HUGH VANE'S HOUSE"),
        ("The yard of the East Mill shelter is cold.", "THE YARD"),
        ("The garden of Vane's estate.", "THE GARDEN"),
        ("A library at Mrs. Vane's.", "A LIBRARY"),
    ],
)
async def test_a_heading_never_breaks_off_in_a_name(scene, script, setting, heading):
    piece = await scene(corpus=script(play(f"SCENE I. {setting}")))
    assert piece.lines[0].text.endswith(heading)


@pytest.mark.parametrize("subject", ["{}? The ship's.", "A harmless little {}?"])
async def test_a_title_is_not_half_of_a_phrase(scene, script, subject):
    piece = await scene(corpus=script(play(subject=subject)))
    assert piece.title not in ("The Ship's", "A Harmless")
