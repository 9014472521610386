"""The story paper's method, as a control: its grammar, put into its sentence frames."""

from collections.abc import Iterator, Sequence
from random import Random

from mummery_engine.errors import WritingError
from mummery_engine.lines import Beat, Narration
from mummery_engine.pieces import Draft
from mummery_engine.requests import Ending
from mummery_engine.stories.casting import Player
from mummery_engine.stories.english import article, capitalised, listed
from mummery_engine.stories.grammar import Action, Character, Grammar, Place, Story
from mummery_engine.stories.lexicon import is_coarse, lexicon
from mummery_engine.stories.linking import Linker
from mummery_engine.stories.lore import Lore, commonest, drawn
from mummery_engine.stories.subjects import subjects_of

STAND_IN = "brother"  # the noun whose counts model a name, which the corpus lacks
_TRIES = 50
_RESOLVES = ("needed to", "decided to", "must", "promised to")
_TRANSITIONS = ("", "Then ", "Next, ", "After that, ")
_PREPOSITIONS = ("in", "at", "near", "outside", "around")
_DETERMINERS = ("DT", "PRP$")
_POSSESSIVES = {"he": "his", "she": "her", "they": "their"}


def tell_classic(
    lore: Lore, rng: Random, heroes: Sequence[Player], about: str, ending: Ending | None
) -> Draft:
    """Return a tale as the paper tells them. The subject, if any, is the object of the goal."""
    subjects, _ = subjects_of(about, lore)
    subject = subjects[0].word if subjects else ""
    positive = ending == "happy" if ending else rng.random() < 0.5
    for _ in range(_TRIES):
        story = Grammar(lore, rng, heroes, subject).story(positive)
        told = enumerate(_Frames(lore, rng, story).sentences())
        lines = [Narration(capitalised(text), beat, place == 0) for place, (beat, text) in told]
        name = story.characters[0].name
        if not any(is_coarse(line.text.replace(name, "")) for line in lines):
            return Draft(f"The Story of {name}", iter(lines))
    raise WritingError("These books keep giving words that are not for all ages. Try others.")


class _Frames:
    """Words one expansion of the grammar."""

    def __init__(self, lore: Lore, rng: Random, story: Story) -> None:
        self._lore = lore
        self._rng = rng
        self._story = story
        self._hero = story.characters[0]
        self._linker = Linker(lore.chains, rng)

    def sentences(self) -> Iterator[tuple[Beat, str]]:
        story, name = self._story, self._hero.name
        yield from (("setting", text) for text in self._setting())
        yield "event", f"{self._action(story.event)}."
        yield "reaction", self._emotion(self._hero, positive=False)
        goal = self._phrase(story.goal.verb, story.goal.object)
        yield "reaction", f"{name} {self._rng.choice(_RESOLVES)} {goal}."
        for action in story.attempt:
            yield "attempt", f"{self._rng.choice(_TRANSITIONS)}{self._action(action)}."
        luck, able = ("Fortunately", "able") if story.positive else ("Unfortunately", "unable")
        yield "ending", f"{luck}, after everything that happened, {name} was {able} to {goal}."
        yield "ending", self._emotion(self._hero, story.positive)
        for other, relationship in self._hero.interactions:
            if relationship == "enemy":
                yield "ending", self._emotion(other, not story.positive)
        yield "ending", "Fin!"

    def _setting(self) -> Iterator[str]:
        opening = f"in {_a(self._story.place)} " if self._story.place else ""
        for each in self._story.characters:
            first, *more = each.description
            traits = listed(each.description) if more else self._very(first)
            yield f"{opening}there once was a {each.kind} {each.name} who was {traits}."
            opening = ""
            if each.place:
                yield f"{each.pronoun} lived in {_a(each.place)}."
            whose = _POSSESSIVES[each.pronoun]
            others = [f"{o.name}, {whose} {o.description[0]} {tie}" for o, tie in each.interactions]
            if others:
                yield f"there is also {', and '.join(others)}."

    def _emotion(self, character: Character, positive: bool) -> str:
        feelings = lexicon().classic["positive" if positive else "negative"].split()
        return f"It made {character.name} feel {self._very(self._rng.choice(feelings))}."

    def _very(self, adjective: str) -> str:
        tags = self._lore.chains.tags
        degrees = {word: tags[word]["RG"] for word in tags if "RG" in tags[word]} or {"very": 1}
        return f"{drawn(degrees, self._rng)} {adjective}"

    def _action(self, action: Action) -> str:
        verb = commonest(self._lore.usage.pasts.get(action.verb) or {action.verb: 1})
        words = [self._name(action.subject), *self._between(action.subject, verb)]
        words.append(self._phrase(verb, action.object))
        if action.place:
            where = f"the {listed(action.place.description)} {action.place.name}"
            words += [self._rng.choice(_PREPOSITIONS), where]
        return " ".join(filter(None, words))

    def _phrase(self, verb: str, target: Character | str) -> str:
        return " ".join(filter(None, [verb, *self._between(verb, target), self._name(target)]))

    def _between(self, first: Character | str, last: Character | str) -> list[str]:
        ends = [STAND_IN if isinstance(end, Character) else end for end in (first, last)]
        words = self._linker.link(*ends) if all(ends) else []
        if isinstance(last, Character):  # "his brother" is English and "his John" is not
            while words and self._linker.tag(words[-1]) in _DETERMINERS:
                words.pop()
        return [self._name(word) for word in words]

    def _name(self, word: Character | str) -> str:
        if isinstance(word, Character):
            return word.name
        return word.title() if word == "i" or word.title() in self._lore.usage.names else word


def _a(place: Place) -> str:
    return f"{article(place.description[0])} {listed(place.description)} {place.name}"
