"""Originality and balance, on random corpora that the lexicon half knows."""

import random
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mummery_engine import SceneRequest
from mummery_engine.corpus.compiling import compile_scripts
from mummery_engine.errors import WritingError
from mummery_engine.lines import Direction, Heading, Source, Speech
from mummery_engine.scenes.methods import write_scene
from mummery_engine.script import Script, Work

ENGLISH = "I you think the a very big small goat is was not really that it and but to Ana don't Mr."
RUSSIAN = "я ты он мост кот видел нашёл старый на и не утром вчера корзину"
PAIRS = ['""', "“”", "«»", "()"]


def sentence(rng, vocabulary):
    chosen = rng.choices(vocabulary, k=rng.randint(1, 14))
    chosen = [word + rng.choice([""] * 12 + [",", ";", ":", "--"]) for word in chosen]
    if rng.random() < 0.25:
        start, stop = sorted(rng.choices(range(len(chosen)), k=2))
        pair = rng.choice(PAIRS)
        chosen[start] = pair[0] + chosen[start]
        chosen[stop] += pair[1]
    text = " ".join(chosen).rstrip(",;:")
    return text[0].upper() + text[1:] + rng.choice("..?!")


def random_lines(seed):
    rng = random.Random(seed)
    vocabulary = rng.choice([ENGLISH, RUSSIAN]).split()[: rng.randint(5, 25)]
    names = ["ANA", "BEN", "CY", "DOT", "ED"][: rng.randint(1, 5)]
    for number in range(1, rng.choice([3, 12, 60, 250])):
        kind = rng.choices([Speech, Direction, Heading], [20, 4, 1])[0] if number > 1 else Speech
        text = " ".join(sentence(rng, vocabulary) for _ in range(rng.randint(1, 3)))
        if kind is Direction:
            text = f"{rng.choice(names)} {rng.choice(['sits', 'looks', 'turns'])} {text.lower()}"
        sources = (Source(text, "random.txt", number),)
        yield (
            Speech(rng.choice(names), text, "", sources) if kind is Speech else kind(text, sources)
        )


def windows(tokens, size):
    return {tokens[at : at + size] for at in range(len(tokens) - size + 1)}


def sentences(text):
    return re.split(r"(?<=[.!?])(?<!\bMr\.)(?<!\bmr\.)[\"”»)]*\s+", text)


@settings(max_examples=70)
@given(seed=st.integers(0, 10**6), max_copy=st.integers(3, 9), size=st.integers(1, 18))
def test_no_line_copies_repeats_or_leaves_a_quotation_open(words, seed, max_copy, size):
    source = tuple(random_lines(seed))
    corpus = compile_scripts([Script((Work("Random", "random.txt", "transcript", source),))])
    try:
        lines = list(
            write_scene(corpus, SceneRequest(seed=seed, max_copy=max_copy, lines=size)).lines
        )
    except WritingError as error:
        assert "Add more text" in str(error)
        return
    runs = windows(words(" ".join(line.text for line in source)), max_copy + 1)
    known = {words(own) for line in source for own in sentences(line.text)}
    assert len({words(line.text) for line in lines}) == len(lines) == size
    for line in lines:
        assert not windows(words(line.text), max_copy + 1) & runs
        assert not {own for own in map(words, sentences(line.text)) if len(own) >= 5} & known
        assert line.text.count('"') % 2 == 0
        for opening, closing in PAIRS[1:]:
            depths = np.cumsum([(mark == opening) - (mark == closing) for mark in line.text])
            assert depths.min() >= 0
            assert depths[-1] == 0


@pytest.mark.parametrize("max_copy", [3, 5, 7])
async def test_the_bundled_series_is_never_copied(scene, words, max_copy):
    from mummery_corpora import FOLDER

    text = " ".join(path.read_text("utf-8") for path in (FOLDER / "marigold").iterdir())
    runs = windows(words(text), max_copy + 1)
    for seed in range(8):
        for line in (await scene(seed=seed, max_copy=max_copy)).lines:
            assert not windows(words(line.text), max_copy + 1) & runs
