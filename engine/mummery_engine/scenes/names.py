"""Finds in a corpus the characters whose names a user typed."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.words import folded, symbols_of, words_of
from mummery_engine.errors import WritingError


def find_cast(corpus: Corpus, typed: Sequence[str]) -> list[int]:
    """Return the characters that were named. Of namesakes, take those who share a company."""
    characters = corpus.cast.characters
    choices = [_bearers(corpus, name) for name in typed if name.strip()]
    shared = Counter(company for own in choices for company in {characters[w].company for w in own})
    chosen = [
        max(own, key=lambda who: (shared[characters[who].company], characters[who].speeches))
        for own in choices
    ]
    return list(dict.fromkeys(chosen))


def _bearers(corpus: Corpus, typed: str) -> list[int]:
    """Return who has a name: in full, else as part of theirs, else as what others call them."""
    characters, words = corpus.cast.characters, words_of(typed)
    wanted = set(symbols_of(" ".join(words)))
    last = words[-1] if words else ""
    cues = {
        who: words_of(own.name)
        for who, own in enumerate(characters)
        if last in folded(own.name) or last in own.called  # a quick sieve
    }
    if exact := [who for who, cue in cues.items() if cue == words]:
        return exact
    partial = [w for w, cue in cues.items() if words and wanted <= {*cue, *characters[w].called}]
    names = list(dict.fromkeys(characters[who].name for who in partial))
    if len(names) == 1:
        return partial
    if names:
        raise WritingError(f"{typed!r} could be {' or '.join(names[:6])}. Give the name in full.")
    parts = list(corpus.cast.parts_by_name())
    if close := get_close_matches(typed.strip().upper(), parts, n=3):
        raise WritingError(f"No character is called {typed!r}. Did you mean {' or '.join(close)}?")
    raise WritingError(
        f"No character is called {typed!r}. The largest parts are {', '.join(parts[:6])}."
    )
