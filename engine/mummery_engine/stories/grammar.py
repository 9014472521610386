"""The story paper's grammar (its section "The Model"): one type or method for each production."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from mummery_engine.stories.casting import Player
from mummery_engine.stories.lexicon import lexicon
from mummery_engine.stories.lore import Lore, drawn

_MOST_CHARACTERS = 5  # the grammar is recursive, and the paper gives no bound
_MOST_REPEATS = 3  # of adjectives in a description, or of actions in an attempt
_KINDS = {"he": ["boy", "man"], "she": ["girl", "woman"], "they": ["child"]}
_SUBJECT, _OBJECT = range(2)  # the sides of a clause

# The chance of each optional part. The paper gives none.
_STORY_PLACE = 0.5
_CHARACTER_PLACE = 0.35
_ACTION_PLACE = 0.4
_MORE_CHARACTERS = 0.15
_MORE_ADJECTIVES = 0.45
_MORE_ACTIONS = 0.3
_HEROS_TIE = 0.8  # halved for each further interaction
_OTHERS_TIE = 0.2
_CHARACTER_AS = {_SUBJECT: 0.7, _OBJECT: 0.3}
_EMPTY = 0.08


class Place(Struct, frozen=True):
    name: str
    description: tuple[str, ...]


class Character(Struct, frozen=True):
    name: str
    pronoun: str
    kind: str
    description: tuple[str, ...]
    interactions: tuple[tuple["Character", str], ...]  # another, and their relationship
    place: Place | None


class Action(Struct, frozen=True):
    """A goal is an action whose subject is a character, with no place."""

    subject: Character | str  # a character, a noun, or "" for the grammar's e
    verb: str
    object: Character | str
    place: Place | None = None


class Story(Struct, frozen=True):
    place: Place | None
    characters: tuple[Character, ...]
    event: Action
    goal: Action
    attempt: tuple[Action, ...]
    positive: bool


class Grammar:
    """Expands `Story` once, with the corpus's counts choosing the words."""

    def __init__(self, lore: Lore, rng: Random, heroes: Sequence[Player], subject: str) -> None:
        self._lore = lore
        self._rng = rng
        self._subject = subject
        words = lexicon().classic
        stock = [Player(name, "he") for name in words["he"].split()]
        stock += [Player(name, "she") for name in words["she"].split()]
        others = [each for each in stock if each.name not in [hero.name for hero in heroes]]
        self._players = [*heroes, *rng.sample(others, _MOST_CHARACTERS - len(heroes))]
        self._everyone: list[Character] = []
        actions = words["actions"].split()
        self._verbs = [verb for verb in actions if verb in lore.usage.pasts] or ["cut"]

    def story(self, positive: bool) -> Story:
        """Story -> Setting BeginningEvent Reaction Attempt Ending."""
        place = self._place() if self._chance(_STORY_PLACE) else None
        characters = [self._character(_HEROS_TIE)]
        while self._players and self._chance(_MORE_CHARACTERS):
            characters.append(self._character(_OTHERS_TIE))
        hero = characters[0]
        event = self._action(None, hero)
        verb = self._rng.choice(self._verbs)
        wanted = self._subject or self._filler(verb, _OBJECT, hero, optional=False)
        goal = Action(hero, verb, wanted)
        attempt = tuple(self._action(hero, None) for _ in range(self._repeats(_MORE_ACTIONS)))
        return Story(place, tuple(characters), event, goal, attempt, positive)

    def _character(self, sociability: float) -> Character:
        """Character -> Name Description Interactions [Place]."""
        player = self._players.pop(0)
        kind = self._rng.choice(_KINDS[player.pronoun])
        interactions = []
        while self._players and self._chance(sociability):
            relationship = self._rng.choice(lexicon().classic["relationships"].split())
            interactions.append((self._character(0), relationship))
            sociability /= 2
        place = self._place() if self._chance(_CHARACTER_PLACE) else None
        described = self._description(kind)
        made = Character(player.name, player.pronoun, kind, described, tuple(interactions), place)
        self._everyone.append(made)
        return made

    def _place(self) -> Place:
        """Place -> Name Description."""
        name = self._rng.choice(lexicon().classic["places"].split())
        return Place(name, self._description(name))

    def _description(self, noun: str) -> tuple[str, ...]:
        """Description -> Adjective | Adjective Description."""
        counts = self._lore.usage.adjectives.get(noun) or {"good": 1}
        adjectives = [drawn(counts, self._rng) for _ in range(self._repeats(_MORE_ADJECTIVES))]
        return tuple(dict.fromkeys(adjectives))

    def _action(self, subject: Character | None, target: Character | None) -> Action:
        """Action -> Subject Verb Object [Place]. One end is the hero."""
        verb = self._rng.choice(self._verbs)
        place = self._place() if self._chance(_ACTION_PLACE) else None
        actor = subject or self._filler(verb, _SUBJECT, target, optional=True)
        acted_on = target or self._filler(verb, _OBJECT, subject, optional=True)
        return Action(actor, verb, acted_on, place)

    def _filler(
        self, verb: str, side: int, taken: Character | None, optional: bool
    ) -> Character | str:
        """Subject, Object -> Character | noun | e."""
        others = [each for each in self._everyone if each is not taken]
        if optional and self._chance(_EMPTY):
            return ""
        if others and self._chance(_CHARACTER_AS[side]):
            return self._rng.choice(others)
        clauses = self._lore.chains.clauses.get(verb) or {"man way": 1}
        return drawn(clauses, self._rng).split()[side]

    def _repeats(self, chance: float) -> int:
        return next((n for n in range(1, _MOST_REPEATS) if not self._chance(chance)), _MOST_REPEATS)

    def _chance(self, chance: float) -> bool:
        return self._rng.random() < chance
