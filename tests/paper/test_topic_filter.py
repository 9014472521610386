from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.experiment import by_the_paper
from mummery_engine.requests import SceneRequest
from mummery_engine.scenes import paper
from mummery_engine.scenes.topic_filter import count_matches, first_match, topic_words

WORDS = [
    "the",
    "a",
    "is",
    "dog",
    "dogs",
    "bone",
    "barking",
    "garden",
    "moon",
    "tide",
    "rope",
    "кот",
    "7",
    "!",
]
lines = st.lists(st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join), max_size=5)


def test_a_text_has_three_topics_of_three_content_words():
    found = topic_words(["The dog dug up a bone, and the dogs ran off with it to the park."])
    assert found.total() == 9
    assert found.most_common(1) == [("dog", 3)]
    assert found.keys() <= {"dog", "dug", "bone", "ran", "park"}


def test_each_word_of_one_list_is_compared_with_each_of_the_other():
    assert count_matches(Counter(dog=2, bone=1, park=3), Counter(dog=3, bone=1)) == 7


def test_the_first_candidate_on_the_topic_is_accepted():
    candidates = ["It is the moon.", "It is.", "Whose dogs?", "A dog."]
    assert first_match(candidates, ["The dog is barking."], 2) == 2
    assert first_match(candidates, ["It is."], 1) is None


@settings(max_examples=60)
@given(lines, lines, st.integers(1, 9))
def test_the_shortcuts_accept_the_same_line_as_fresh_models(candidates, context, matches):
    assert first_match(candidates, context, matches) == by_the_paper(candidates, context, matches)


@pytest.mark.parametrize("method", ["byline", "scriptlist"])
def test_the_shortcuts_write_the_same_scenes_as_fresh_models(harbour, monkeypatch, method):
    def scenes():
        requests = [SceneRequest(method=method, matches=n, attempts=10) for n in (1, 2, 3) * 2]
        return [
            list(paper.paper_lines(harbour, request, np.random.default_rng(seed)))
            for seed, request in enumerate(requests)
        ]

    quick = scenes()
    monkeypatch.setattr(paper, "first_match", by_the_paper)
    assert quick == scenes()
    assert any(len(lines) > 3 for lines in quick)
    assert any(lines[-1] == paper.END_SCENE for lines in quick)
