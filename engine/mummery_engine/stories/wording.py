"""Turns the passages in event files into sentences, for one plot."""

import re
from random import Random

from mummery_engine.stories.english import capitalised, title_case, with_right_articles
from mummery_engine.stories.events import choose
from mummery_engine.stories.lexicon import lexicon
from mummery_engine.stories.mentions import Mentions
from mummery_engine.stories.plots import Plot

_SLOT = re.compile(r"\{(\w+)(?:\.(\w+))?\}")
_SPEECH = re.compile(r'"([^"]*)"')
_SAYING = "said|asked|cried|shouted|called|begged|gasped|shrieked|screamed"
_SPEAKER = rf" (?:[a-z]|\{{\w+\.said\}}|\{{[\w.]+\}} (?:{_SAYING})\b)"
# A speech stays in one piece, together with the words that say who made it.
_LONE_SPEECH = rf" ?“[^”]*[.!?]”(?!{_SPEAKER})"
_INNER_SPEECH = rf"“[^”]*(?:[^.!?]”|[!?]”(?={_SPEAKER}))"
_SENTENCE = re.compile(rf"{_LONE_SPEECH}|(?:[^“.!?]|\.(?=\w)|{_INNER_SPEECH})+(?:“[^”]*”|[.!?])?")
_OPENING = re.compile(r"(?:^“?|[.!?] |: “)[a-z]")
_NAMED_TWICE = re.compile(r"(?<=\{hero\}\. )\{hero\}(?!’)")
_THEY_WAS = re.compile(r"\b([Tt]hey(?: [^,.;“”]*? (?:and|but))?) was\b")
_HERO_FORMS = ("he", "him", "his", "himself")
_MARKS = 0xE000  # a private-use character stands for each name, so that no rule can alter it


class Wording:
    """Words passages in order, keeping details and references consistent between them."""

    def __init__(self, plot: Plot, rng: Random) -> None:
        self._plot = plot
        self._rng = rng
        named = [figure for figure in plot.figures.values() if figure.name]
        self._marks = {figure.role: chr(_MARKS + i) for i, figure in enumerate(named)}
        self._names = {_MARKS + i: figure.name for i, figure in enumerate(named)}
        self._mentions = Mentions(plot.figures, self._marks)
        self.nouns: set[str] = set()  # of the figures that have come up so far

    def sentences(self, passage: str, opens_paragraph: bool = True) -> list[str]:
        """Return a passage's sentences, with choices made and slots filled."""
        if opens_paragraph:
            self._mentions.new_paragraph()
        text = _SPEECH.sub(r"“\1”", self._expanded(passage)).replace("'", "’")
        text = _NAMED_TWICE.sub("{he}", text)
        return [self._sentence(each.strip()) for each in _SENTENCE.findall(text) if each.strip()]

    def title(self, passage: str) -> str:
        """Return a passage as a title."""
        self._mentions.new_paragraph()
        text = title_case(self._filled(self._expanded(passage).replace("'", "’")))
        return text.translate(self._names)

    def _expanded(self, passage: str) -> str:
        """Make the choices, and put in the details that the plot's events have fixed."""
        text = choose(passage, self._rng)
        while (detailed := _SLOT.sub(lambda s: self._plot.details.get(s[1], s[0]), text)) != text:
            text = detailed
        return " ".join(text.split())

    def _sentence(self, pattern: str) -> str:
        text = _OPENING.sub(lambda start: start[0].upper(), self._filled(pattern))
        if self._plot.figures["hero"].pronoun == "they":
            text = _THEY_WAS.sub(r"\1 were", text)
        return capitalised(text.translate(self._names))

    def _filled(self, pattern: str) -> str:
        self._mentions.new_sentence()
        return with_right_articles(_SLOT.sub(self._slot, pattern))

    def _slot(self, slot: re.Match[str]) -> str:
        name, form = slot.groups("")
        if name in _HERO_FORMS:
            return self._mentions.refer("hero", name)
        if name in lexicon().phrases:
            return choose(self._plot.vocabulary.phrase(name, past=form == "past"), self._rng)
        if form in lexicon().verbs:
            return self._plot.vocabulary.verb(form, self._plot.figures[name].like)
        self.nouns.add(self._plot.figures[name].noun)
        return self._mentions.refer(name, form, slot.string.startswith("’s", slot.end()))
