"""Puts any text into Discord's Markdown so that it stays text, and fits."""

import re
import sys
from collections.abc import Iterable

LONGEST_NAME = 200
"""Where the name of a corpus or a method is cut, so that it can't crowd out the rest."""

_BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")
# Beyond discord.py's escape_markdown: links, mentions, timestamps, :emoji: and lists.
_MARKUP = re.compile(r"[\\*_~|`<>\[\]#/]|:(?=\S)|^[-+]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def plain(text: str, limit: int = sys.maxsize) -> str:
    """Return one line without control characters, for where Discord renders no Markdown."""
    return clipped(_BREAKS.sub(" ", text).strip(), limit)


def literal(text: str, limit: int = sys.maxsize) -> str:
    """Return one line that Discord shows as it stands. The limit applies after escaping."""
    escaped = _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", plain(text)))
    # No backslash disarms @everyone or an email address, but a zero-width space does.
    return clipped(escaped.replace("@", "@\N{ZERO WIDTH SPACE}"), limit)


def length(text: str) -> int:
    """Count UTF-16 units, the strictest way in which a limit may be meant."""
    return len(text.encode("utf-16-le")) // 2


def clipped(text: str, limit: int) -> str:
    """Shorten text to a limit, without splitting a character or an escape."""
    if length(text) <= limit:
        return text
    start = text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", errors="ignore")
    return start.rstrip("\\ ") + "…"


def leading(blocks: Iterable[str], limit: int, separator: str) -> list[str]:
    """Return as many of the first blocks as fit in `limit` when joined."""
    kept: list[str] = []
    for block in blocks:
        limit -= length(block)
        if limit < 0:
            break
        kept.append(block)
        limit -= length(separator)
    return kept
