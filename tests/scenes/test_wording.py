"""Small edits, and the punctuation and capitals around them."""

import re

import pytest

from mummery_engine import SceneRequest, Speech
from mummery_engine.corpus import lexicon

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

    async def reword(speech, cast=()):
        corpus = script(f"{TALK}ANA: {speech}\nBEN: I see.\n")
        requests = (
            SceneRequest(corpus=corpus, about="goat", cast=cast, lines=1, seed=n) for n in range(12)
        )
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


async def test_a_passage_that_would_lose_the_words_that_are_answered_is_passed_over(scene, script):
    long = "Green herons carry seven silver lanterns across frozen orchards tonight."
    exchanges = [
        f"ANA: Look out, {number}! {long}\nBEN: Silver lanterns, {number}?"
        if number % 2
        else f"ANA: {long} Where is box {number}?\nBEN: Box {number}? Upstairs."
        for number in range(120)
    ]
    for seed in range(8):
        first, _ = (await scene(corpus=script("\n".join(exchanges)), seed=seed, lines=2)).lines
        assert "box" in first.text.lower()


def test_no_rule_of_the_lexicon_only_contracts_or_expands():
    whole = {"won't": "will not", "shan't": "shall not", "can't": "can not", "cannot": "can not"}
    endings = {"n't": "not", "'ll": "will", "'m": "am", "'re": "are", "'ve": "have", "'s": "is"}

    def expanded(phrase):
        text = " ".join(whole.get(word, word) for word in phrase)
        return re.sub("|".join(endings), lambda found: f" {endings[found[0]]}", text)

    for rule in lexicon.rules():
        for old in rule.replaced:
            assert all(new == old or expanded(new) != expanded(old) for new in rule.choices), old


async def test_a_long_sentence_is_broken_between_its_clauses_before_it_is_garbled(reworded):
    speech = "If the goat sleeps upstairs, we lose our purple blanket."
    assert await reworded(speech, ("Ana", "Ben")) == {speech.replace("upstairs,", "upstairs, Ben,")}


async def test_a_sentence_of_two_short_clauses_around_a_colon_can_be_reworded(reworded):
    said = await reworded("The goat sleeps: whisper softly.", ("Ana", "Ben"))
    assert said == {"The goat sleeps: whisper softly, Ben."}


async def test_a_long_statement_loses_its_last_clause_before_it_is_garbled(reworded):
    speech = "The goat has chewed my blanket; old pigeons mend holes faster than wise owls knit."
    assert await reworded(speech) == {"The goat has chewed my blanket."}


async def test_a_reply_takes_up_the_word_that_was_really_said(scene, script):
    exchanges = [f"ANA: Box {n} holds the big crate.\nBEN: The big crate {n}?" for n in range(90)]
    corpus = script("\n".join(["BEN: The large crate!", *exchanges]))
    pieces = [await scene(corpus=corpus, about="holds", seed=seed, lines=2) for seed in range(8)]
    replies = [piece.lines[1].text for piece in pieces if "large" in piece.lines[0].text]
    assert replies
    assert all("large" in reply for reply in replies)


@pytest.mark.parametrize("name", ["The doctor", "Ben"])
async def test_the_subject_of_a_sentence_is_not_dropped_as_an_address(reworded, name):
    talk = f"{name}, of course, feeds a goat.\nTHE DOCTOR: It is big.\nBEN: Well, it is."
    assert all(name.lower() in text.lower() for text in await reworded(talk))


def test_the_lexicon_lists_only_neighbours_that_can_be_matched():
    listed = {word for rule in lexicon.rules() for word in rule.left.words | rule.right.words}
    assert {word for word in listed if word.startswith("@")} == {lexicon.NAME}
    assert "-" not in listed
