"""Decides how to refer to someone: "a fox" at first, then "the fox", and "it" where it is clear."""

from collections.abc import Mapping

from mummery_engine.stories.casting import Figure, is_being
from mummery_engine.stories.english import plural

_CASES = ("he", "him", "his", "himself", "son")
_FORMS = {
    forms[0]: dict(zip(_CASES, forms, strict=True))
    for forms in (
        ("he", "him", "his", "himself", "son"),
        ("she", "her", "her", "herself", "daughter"),
        ("they", "them", "their", "themself", "child"),
        ("it", "it", "its", "itself", "child"),
    )
}
_LONGEST_RUN = 4  # sentences in which the hero goes unnamed


class Mentions:
    """Remembers who has been mentioned, and how lately."""

    def __init__(self, figures: Mapping[str, Figure], names: Mapping[str, str]) -> None:
        self._figures = figures
        self._names = names
        self._known: set[str] = set()
        self._latest: dict[str, str] = {}  # by pronoun, the role that it would be taken for
        self._in_sentence: list[str] = []
        self._unnamed = 0

    def new_paragraph(self) -> None:
        """Name everyone afresh."""
        self._latest.clear()

    def new_sentence(self) -> None:
        """Let a pronoun look back to the last sentence's subject, unless it has a rival there."""
        pronouns = [self._figures[role].pronoun for role in self._in_sentence]
        for role, pronoun in zip(self._in_sentence, pronouns, strict=True):
            self._latest[pronoun] = role if pronouns.count(pronoun) == 1 else ""
        self._in_sentence.clear()
        self._unnamed += 1

    def refer(self, role: str, form: str, in_passing: bool = False) -> str:
        """Return the words for a role in one of the forms that event files use.

        Someone named in passing, as in "the giant's castle", is not what a later "he" means.
        """
        figure = self._figures[role]
        match form:
            case "bare":
                return figure.noun
            case "plural":
                return plural(figure.noun)
            case "described":
                self._known.add(role)
                return f"{figure.adjective} {figure.noun}".strip()
            case "himself" | "son":
                return _FORMS[figure.pronoun][form]
        words = self._words(figure, form)
        self._known.add(role)
        if not in_passing or role == "hero":
            self._note(role)
        return words

    def _note(self, role: str) -> None:
        if role in self._names or is_being(role):
            self._latest[self._figures[role].pronoun] = role
            if role not in self._in_sentence:
                self._in_sentence.append(role)

    def _words(self, figure: Figure, form: str) -> str:
        if form in _CASES and self._is_clear(figure, form):
            return _FORMS[figure.pronoun][form]
        if figure.role == "hero":
            self._unnamed = 0
        return self._noun_phrase(figure, form) + ("’s" if form == "his" else "")

    def _is_clear(self, figure: Figure, form: str) -> bool:
        if figure.role in self._in_sentence:
            alike = (r for r in self._in_sentence if self._figures[r].pronoun == figure.pronoun)
            return form != "he" or figure.role in (next(alike), self._latest[figure.pronoun])
        if figure.pronoun == "they" or (form == "he" and self._overdue(figure)):
            return False
        return self._latest.get(figure.pronoun) == figure.role

    def _overdue(self, figure: Figure) -> bool:
        return figure.role == "hero" and self._unnamed >= _LONGEST_RUN

    def _noun_phrase(self, figure: Figure, form: str) -> str:
        first = figure.role not in self._known and form != "the"
        if form == "met":
            return " called ".join(filter(None, [figure.noun, self._names.get(figure.role)]))
        if figure.role in self._names:
            return self._names[figure.role]
        if figure.role == "dear":
            return self._heros(figure)
        if figure.role == "sage":
            return f"{'an' if first else 'the'} old {figure.noun}"
        if first:
            return " ".join(filter(None, ["a", figure.adjective, figure.noun]))
        return f"the {figure.noun}"

    def _heros(self, kin: Figure) -> str:
        """Return "her brother", or "Orla’s brother" where "her" could be someone else."""
        hero = self._figures["hero"]
        plain = self._latest.get(hero.pronoun) in ("", kin.role) and hero.pronoun != "they"
        whose = _FORMS[hero.pronoun]["his"] if plain else self._words(hero, "his")
        self._note(kin.role)
        self._note("hero")
        return f"{whose} {kin.noun}"
