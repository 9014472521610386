from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mummery_engine.corpus.chains import LONGEST_SENTENCE, ORDERS
from mummery_engine.corpus.text import DIRECTION, SPEECH


def sample(corpus, count, order=2, kind=SPEECH):
    chain, rng = corpus.chains[order], np.random.default_rng(0)
    starts = chain.step(rng.choice(chain.stops[kind][0], count), rng)
    return chain.walk(starts, rng).spell(corpus.text)


def test_next_words_are_drawn_in_proportion_to_their_counts(compiled):
    corpus = compiled(["A: We keep bees.", "A: We keep goats.", "A: We keep bees."])
    drawn = Counter(sample(corpus, 6000))
    assert drawn.keys() == {"We keep bees.", "We keep goats."}
    assert drawn["We keep bees."] / 6000 == pytest.approx(2 / 3, abs=0.03)


def test_a_higher_order_needs_more_words_in_common_to_jump(compiled):
    corpus = compiled(["A: Rain fell on the roof.", "A: Cats sleep on the stairs."])
    assert "Rain fell on the stairs." in sample(corpus, 100, order=2)
    assert "Rain fell on the stairs." not in sample(corpus, 100, order=3)


def test_dialogue_and_directions_never_mix(compiled):
    corpus = compiled(["A: Sit on the bench.", "[Snow lies on the path.]", "A GATE on the left"])
    assert set(sample(corpus, 50)) == {"Sit on the bench."}
    assert set(sample(corpus, 50, kind=DIRECTION)) == {"Snow lies on the path."}


def test_a_text_without_full_stops_gives_bounded_sentences(compiled):
    corpus = compiled(["A: " + "on and " * 5000 + "on"])
    assert max(len(sentence.split()) for sentence in sample(corpus, 20)) == LONGEST_SENTENCE


@given(
    st.lists(st.lists(st.sampled_from(["ab", "cd", "ef"]), min_size=1), min_size=1, max_size=12),
    st.sampled_from(ORDERS),
)
def test_every_run_of_words_stands_in_the_corpus(compiled, speeches, order):
    sentences = [" ".join(words) + "." for words in speeches]
    corpus = compiled([f"A: {sentence}" for sentence in sentences])
    source = " ".join(sentences)
    for words in map(str.split, sample(corpus, 20, order)):
        assert all(" ".join(words[at : at + order + 1]) in source for at in range(len(words)))
