import re
from random import Random

from mummery_engine.stories.grammar import Character, Grammar
from mummery_engine.stories.lexicon import is_coarse
from mummery_engine.stories.linking import Linker
from mummery_engine.stories.lore import Chains


def linker(*sentences):
    """Build a linker from text such as "saw/VBD the/DT wolf/NN"."""
    chains = Chains()
    for sentence in sentences:
        pairs = [each.split("/") for each in sentence.split()]
        chains.tags.update({word: {tag: 2} for word, tag in pairs})
        for (first, _), (second, _) in zip(pairs, pairs[1:], strict=False):  # noqa: RUF007
            chains.forward.setdefault(first, {})[second] = 2
            chains.backward.setdefault(second, {})[first] = 2
    return Linker(chains, Random(0))


def test_words_whose_parts_of_speech_fit_need_no_link():
    assert linker("knew/VBD joy/NN", "felt/VBD fear/NN").link("knew", "fear") == []


def test_a_shared_part_of_speech_gives_one_word():
    assert linker("saw/VBD the/DT wolf/NN").link("saw", "wolf") == ["the"]


def test_a_longer_link_is_found_from_both_ends():
    sentence = "ran/VBD into/IN the/DT dark/JJ wood/NN"
    assert linker(sentence).link("ran", "wood") == ["into", "the", "dark"]


def test_linking_gives_up_rather_than_ramble():
    loops = linker("tick/A tock/B tick/A", "ding/C dong/D ding/C")
    assert len(loops.link("tick", "ding")) <= 7


def test_every_production_of_the_grammar_is_used(lang):
    stories = [Grammar(lang, Random(seed), [], "").story(True) for seed in range(200)]
    actions = [action for story in stories for action in (story.event, *story.attempt)]
    heroes = [story.characters[0] for story in stories]

    def kind(filler):
        return "character" if isinstance(filler, Character) else "noun" if filler else "e"

    assert {kind(action.subject) for action in actions} == {"character", "noun", "e"}
    assert {kind(action.object) for action in actions} == {"character", "noun", "e"}
    for optional in (
        [story.place for story in stories],
        [story.characters[1:] for story in stories],
        [story.attempt[1:] for story in stories],
        [hero.place for hero in heroes],
        [hero.interactions for hero in heroes],
        [hero.description[1:] for hero in heroes],
        [action.place for action in actions],
    ):
        assert any(optional)
        assert not all(optional)


def test_tales_use_the_papers_frames_with_right_capitals(told):
    for seed in range(100):
        text = told(method="classic", seed=seed)
        assert re.search(r"[Tt]here once was a \w+ [A-Z]\w+ who was", text)
        assert re.search(r"It made [A-Z]\w+ feel \w+ (sad|angry|scared)\.", text)
        assert text.endswith(" Fin!")
        assert not re.search(r"\. [a-z]|\bi\b|  ", text)
        assert not is_coarse(text)


def test_hero_subject_and_ending_steer_it(told):
    text = told(method="classic", hero="Ada", about="a ring", ending="sad", seed=3)
    assert re.search(r"Unfortunately, after everything that happened, Ada was unable.*ring\.", text)
