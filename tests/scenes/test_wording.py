"""Small edits, and the punctuation and capitals around them."""

import pytest

from mummery_engine import SceneRequest, Speech

TALK = """
ANA: I was down at the mill with Ben.
BEN: Is that so, Ana?
ANA: It is, Ben.
BEN: Good, Ana.
ANA: Thank you, Ben.
BEN: Sit down, Ana.
"""


@pytest.fixture
def reworded(engine, script):
    """Return the wordings that a speech of Ana's, the only one with a goat, is given."""

    async def reword(speech):
        corpus = script(f"{TALK}ANA: {speech}\nBEN: I see.\n")
        requests = (SceneRequest(corpus=corpus, about="goat", lines=1, seed=n) for n in range(12))
        lines = [(await engine.write(request)).lines[0] for request in requests]
        return {line.text for line in lines if isinstance(line, Speech)}

    return reword


@pytest.mark.parametrize(
    ("speech", "wanted"),
    [
        ("The goat, Ben, will eat it.", "The goat will eat it."),
        ("Yes, Ben, will the goat eat?", "Yes, will the goat eat?"),
        ("Feed the goat, Ben, and sleep.", "Feed the goat, and sleep."),
        ("Goats bite.--Ben, run home now, quick.", "Goats bite.--run home now, quick."),
    ],
)
async def test_a_dropped_name_takes_the_right_commas_with_it(reworded, speech, wanted):
    assert wanted in await reworded(speech)


async def test_someone_spoken_of_is_not_taken_for_the_hearer(reworded):
    assert all("your wife" in text for text in await reworded("A goat and, then, your wife."))


async def test_a_spaced_ellipsis_does_not_end_a_sentence(reworded):
    assert all(text[0].isalpha() for text in await reworded("Well . . . Goats bite."))
