"""Small turns of phrase that the command line and the app share."""

import re
import unicodedata
from collections.abc import Sequence

_LONGEST_SLUG = 60


def abridged(names: Sequence[str], most: int) -> list[str]:
    """Return the first names, and then how many more there are."""
    more = len(names) - most
    return [*names[:most], f"and {more:,} more"] if more > 0 else list(names)


def slug(title: str) -> str:
    """Return a title as a name for a file or a corpus, such as "the-millers-goose"."""
    whole = unicodedata.normalize("NFC", title.lower())  # macOS may keep accents apart
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", whole))
    return "-".join(words)[:_LONGEST_SLUG]


def harmless(text: str) -> str:
    """Return a text that can't steer the terminal, whatever file's name is in it."""
    return "".join(char if char.isprintable() or char == "\n" else " " for char in text)
