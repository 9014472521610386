import os
import re
import subprocess
import sys
from collections import Counter
from functools import cache

import inflect
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mummery_engine.errors import WritingError
from mummery_engine.requests import StoryRequest
from mummery_engine.stories.casting import Player
from mummery_engine.stories.english import article, plural
from mummery_engine.stories.heroes import hero_called
from mummery_engine.stories.lexicon import is_coarse, known_nouns
from mummery_engine.stories.lore import Chains, Usage, make_lore
from mummery_engine.stories.telling import tell

ENGLISH = inflect.engine()


@cache
def right_article(word):
    return ENGLISH.a(word).split()[0]


def words(text):
    return re.findall(r"\w+(?:’\w+)*", text)


@pytest.fixture(scope="module")
def tales(lang):
    drafts = [tell(lang, StoryRequest(seed=seed)) for seed in range(1000)]
    return [(draft.title, [line.text for line in draft.lines]) for draft in drafts]


def test_no_slot_is_left_unfilled_and_no_article_is_wrong(tales):
    for title, sentences in tales:
        for text in [title, *sentences]:
            assert not re.search(r"[{}\[\]|\"'\ue000-\uf8ff]|  | [,.]", text), text
            for used, word in re.findall(r"\b([Aa]n?) (\w+)", text):
                assert used.lower() == right_article(word.lower()), text


def test_sentences_are_whole(tales):
    for _, sentences in tales:
        for text in sentences:
            assert re.fullmatch(r"“?[^a-z ].*[.!?]”?", text), text
            assert text.count("“") == text.count("”"), text
            assert not re.search(r"” (Said|Cried|Asked)\b|\b(a|an|the) (a|an|the)\b", text), text


def test_tales_are_of_a_length_to_read_aloud_and_fit_for_all_ages(tales):
    for _, sentences in tales:
        assert 200 <= len(words(" ".join(sentences))) <= 450
        assert not is_coarse(" ".join(sentences))


def test_a_hundred_tales_are_varied(tales):
    masked = [
        [tuple(words(re.sub(r"\b[A-Z]\w*", "X", text))) for text in sentences]
        for _, sentences in tales[:100]
    ]
    grams = [s[i : i + 4] for tale in masked for s in tale for i in range(len(s) - 3)]
    assert len(set(grams)) >= len(grams) / 2
    assert max(Counter(s for tale in masked for s in set(tale) if len(s) >= 5).values()) <= 10


def test_articles_and_plurals_agree_with_the_inflect_library():
    ours = {"flounder": "flounders", "buffalo": "buffaloes", "mango": "mangoes", "thief": "thieves"}
    for noun in known_nouns():
        assert article(noun) == right_article(noun)
        assert plural(noun) == ours.get(noun, ENGLISH.plural_noun(noun))


@pytest.mark.parametrize(
    ("about", "wanted"),
    [
        ("ewe", "a ewe"),
        ("an heir", "an heir"),
        ("a one-eyed thief", "a one-eyed thief"),
        ("Hourglass", "an hourglass"),
        ("a golden ring", "a golden ring"),
    ],
)
def test_awkward_words_get_the_right_article(told, about, wanted):
    assert any(wanted in told(about=about, seed=seed).lower() for seed in range(5))


def test_awkward_words_get_the_right_plural():
    assert [*map(plural, ["calf", "goose", "thief"])] == ["calves", "geese", "thieves"]


@pytest.mark.parametrize("about", ["Dragons", "a lost key!", "the old MILLER", "geese", "a cave"])
def test_the_tale_is_about_what_was_asked(told, about):
    wanted = "dragon|key|miller|goose|geese|cave"
    stem = re.search(wanted, about.lower())[0].replace("geese", "g(oo|ee)se")
    assert all(re.search(stem, told(about=about, seed=seed)) for seed in range(10))


def test_an_unknown_subject_is_refused_with_near_words(told):
    with pytest.raises(WritingError, match=r"'dragn'.*include dragon"):
        told(about="dragn", seed=1)


def test_words_that_were_not_used_are_reported(lang):
    draft = tell(lang, StoryRequest(about="a fox in a zeppelin", seed=1))
    assert draft.notes == ("The tale has no place for 'zeppelin'.",)


@pytest.mark.parametrize(
    ("hero", "name", "pronoun"),
    [
        ("ada", "Ada", "she"),
        ("Mr. Plum", "Mr. Plum", "he"),
        ("Kit (she)", "Kit", "she"),
        ("Zzyx", "Zzyx", "they"),
        ("A {hero} [x|y]", "A {hero} [x|y]", "they"),
    ],
)
def test_the_hero_keeps_the_name_and_pronoun_given(lang, told, hero, name, pronoun):
    texts = [told(hero=hero, seed=seed) for seed in range(20)]
    assert all(name in text for text in texts)
    assert not re.search(r"[Tt]hey was\b", " ".join(texts))
    assert hero_called(hero, lang.usage) == Player(name, pronoun)


@settings(max_examples=60)
@given(hero=st.text(max_size=50), about=st.text(max_size=30))
def test_any_hero_and_subject_give_a_tale_or_a_message(told, hero, about):
    for asked in ({"hero": hero}, {"about": about}):
        try:
            assert told(seed=1, **asked).isprintable()
        except WritingError as error:
            assert "Give a name" in str(error) or "would work" in str(error)


def test_other_books_give_other_words(told):
    nouns = ["potter", "troll", "heron", "lantern", "fortress", "cabin"]
    usage = Usage(
        nouns={noun: {"singular": 5} for noun in nouns},
        names={name: {"she": 9} for name in ("Oda", "Una", "Yva")},
        adjectives={"troll": {"grim": 3, "third": 9}},
    )
    lore = make_lore(5000, 1, usage, Chains())
    text = " ".join(told(lore, seed=seed) for seed in range(30))
    assert all(word in text for word in ["potter", "a grim troll", "Oda", "cabin"])
    assert "third troll" not in text
    assert "cottage" not in text


def test_a_seed_gives_the_same_tale_in_every_process_without_slow_imports():
    program = """
import sys
from mummery_corpora import FOLDER
from mummery_engine.requests import StoryRequest
from mummery_engine.stories.lore import load_lore
from mummery_engine.stories.heroes import hero_called
from mummery_engine.stories.telling import tell
lore = load_lore(FOLDER / "lang.counts")
for seed in range(30):
    for asked in ({}, {"about": "a fox and a ring"}, {"method": "classic"}):
        draft = tell(lore, StoryRequest(seed=seed, **asked))
        print(ascii([draft.title, *draft.lines]))
assert not {"spacy", "inflect", "numpy"} & set(sys.modules)
"""
    environments = [os.environ | {"PYTHONHASHSEED": salt} for salt in "12"]
    first, second = (
        subprocess.check_output([sys.executable, "-c", program], env=env) for env in environments
    )
    assert first == second
