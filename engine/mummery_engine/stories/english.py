"""Articles, plurals and capitals.

The inflection libraries take seconds to import, so these few rules stand in for them. The tests
hold the rules to the `inflect` library on every word that a tale can use.
"""

import re
from collections.abc import Sequence

_VOWEL_SOUND = re.compile(
    r"(?!ewe|eu|one\b|once|u[bcfklrstv][aeiou]|uni(?![nm]))[aeiou]|heir|hour|honest|hono", re.I
)
_ARTICLE = re.compile(r"\b([Aa])n? (?=(\w+))")
_IRREGULAR = {
    "child": "children",
    "foot": "feet",
    "goose": "geese",
    "mouse": "mice",
    "ox": "oxen",
    "tooth": "teeth",
} | {same: same for same in ("carp", "deer", "reindeer", "salmon", "sheep", "trout")}
_PLURAL_ENDINGS = (
    (r"(?<!hu)(?<!talis)(?<!sha)man$", "men"),
    (r"fish$", "fish"),
    (r"(?:(?<=[ae]l)|(?<=[eo]a)|(?<=wol|car)|(?<=thie))f$|(?<=[nw]i)fe$", "ves"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?:(?<=[sxz])|(?<=[cs]h)|(?<=ato|ngo|alo))$", "es"),
)
_MINOR = frozenset("a an and at by for from in of on the to with".split())  # noqa: SIM905


def article(word: str) -> str:
    """Return "a" or "an", whichever goes before the word."""
    return "an" if _VOWEL_SOUND.match(word) else "a"


def with_right_articles(text: str) -> str:
    """Make every "a" and "an" agree with the word after it."""
    return _ARTICLE.sub(lambda found: f"{found[1]}{article(found[2])[1:]} ", text)


def plural(noun: str) -> str:
    """Return the plural of a noun."""
    if noun in _IRREGULAR:
        return _IRREGULAR[noun]
    for ending, replacement in _PLURAL_ENDINGS:
        if re.search(ending, noun):
            return re.sub(ending, replacement, noun, count=1)
    return noun + "s"


def capitalised(text: str) -> str:
    """Raise the first letter, and leave the rest alone."""
    return text[:1].upper() + text[1:]


def title_case(text: str) -> str:
    """Capitalise all but the small words inside a title."""
    return capitalised(" ".join(w if w in _MINOR else capitalised(w) for w in text.split()))


def listed(items: Sequence[str]) -> str:
    """Join items as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
