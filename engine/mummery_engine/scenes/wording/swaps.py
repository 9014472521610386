"""Jumps that keep the sense: to a phrase that the lexicon allows and the corpus bears out."""

from collections.abc import Iterator, Sequence
from itertools import compress
from math import log

from mummery_engine.corpus import english
from mummery_engine.corpus.phrases import UNKNOWN
from mummery_engine.scenes.wording.extracts import Edit, Extract
from mummery_engine.scenes.wording.lexicon import Match, matches

_ARTICLES = ("a", "an")
_JOINERS = ("-", "'")
_COST_BY_SIDES_SEEN = (1.0, 0.45, 0.15)
_IDIOM = 2.5  # uses beside a neighbour that a true synonym would be expected to have


def swaps(extract: Extract) -> Iterator[Edit]:
    """Yield the best edit for each stretch that a rule covers, and the ones that drop it."""
    symbols, encode = extract.symbols, extract.phrases.encode
    said = set(compress(extract.ids, extract.is_telling))
    for match in matches(symbols, extract.is_name):
        if symbols[match.start - 1] in _JOINERS or symbols[match.stop] in _JOINERS:
            continue
        if any(extract.is_name[match.start : match.stop]):
            continue
        old = extract.ids[match.start : match.stop]
        for rank, choice in enumerate(match.choices):
            new = encode(choice)
            is_new = new != old and UNKNOWN not in new and said.isdisjoint(set(new) - set(old))
            if (
                is_new
                and _words(choice) != _words(symbols[match.start : match.stop])
                and (edit := _edit(extract, match, new))
            ):
                yield _trimmed(extract, edit._replace(cost=edit.cost + match.cost + 0.04 * rank))


def _words(symbols: Sequence[str]) -> list[str]:
    return [symbol for symbol in symbols if symbol[0].isalnum()]


def _edit(extract: Extract, match: Match, new: list[int]) -> Edit | None:
    start, stop = match.start, match.stop
    if start == stop:
        return _insertion(extract, start, new)
    if extract.symbols[start - 1] in _ARTICLES:
        return _after_article(extract, start, stop, new)
    if not new:
        joint = extract.phrases.count([extract.ids[start - 1], extract.ids[stop]])
        return Edit(start, stop, (), 0.1 if joint else 0.6)
    return _replacement(extract, start, stop, new)


def _insertion(extract: Extract, at: int, new: list[int]) -> Edit | None:
    """Put words in only where the corpus has them between the same neighbours, or after a comma."""
    is_aside = extract.phrases.vocabulary[new[0]] == ","
    left = [] if is_aside else extract.ids[at - 1 : at]
    start, stop = extract.sentence_at(at)
    if is_aside and ("," in extract.symbols[start:stop] or not _is_clause(extract, start)):
        return None
    place = extract.phrases.place([*left, *new, extract.ids[at]])
    return (
        Edit(at, at, range(place + len(left), place + len(left) + len(new)), 0) if place else None
    )


def _is_clause(extract: Extract, start: int) -> bool:
    return extract.symbols[start + 1] in english.CLAUSE_OPENERS | english.QUESTION_WORDS


def _after_article(extract: Extract, start: int, stop: int, new: list[int]) -> Edit | None:
    """Take the article from the corpus too, so that it suits the word that now follows it."""
    phrases = extract.phrases
    for article in phrases.encode(_ARTICLES):
        if new and phrases.count([article, new[0]]):
            return _replacement(extract, start - 1, stop, [article, *new])
        if not new and (place := phrases.place([article, extract.ids[stop]])):
            return Edit(start - 1, stop, (place,), 0.1)
    return None


def _replacement(extract: Extract, start: int, stop: int, new: list[int]) -> Edit | None:
    phrases, left, right = extract.phrases, extract.ids[start - 1], extract.ids[stop]
    uses = phrases.count(new)
    if not uses:
        return None
    if place := phrases.place([left, *new, right]):
        return Edit(start, stop, range(place + 1, place + 1 + len(new)), 0)
    old = extract.ids[start:stop]
    share = uses / phrases.count(old[:3])
    sides = (([left, *new[:2]], [left, *old[:2]]), ([*new[-2:], right], [*old[-2:], right]))
    missing = [was for now, was in sides if not phrases.count(now)]
    if any((phrases.count(was) - 1) * min(share, 2) > _IDIOM for was in missing):
        return None
    place = phrases.place(new) or 0
    cost = _COST_BY_SIDES_SEEN[2 - len(missing)] - 0.08 * log(min(share, 1))
    return Edit(start, stop, range(place, place + len(new)), cost)


def _trimmed(extract: Extract, edit: Edit) -> Edit:
    """Leave out of an edit the symbols that it would not change, since a copied run includes them."""
    start, stop, positions, cost = edit
    new: Sequence[int] = [extract.phrases.stream.item(position) for position in positions]
    while new and start < stop and new[0] == extract.ids[start]:
        start, new, positions = start + 1, new[1:], positions[1:]
    while new and start < stop and new[-1] == extract.ids[stop - 1]:
        stop, new, positions = stop - 1, new[:-1], positions[:-1]
    return Edit(start, stop, positions, cost)
