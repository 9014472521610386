"""Splits books into tales, leaving out licences, prefaces, contents and notes."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from sentencex import segment

from mummery_engine.reading.decoding import read_text
from mummery_engine.reading.gutenberg import find_book
from mummery_engine.script import Origin

SHORTEST_TALE = 25  # words
LONGEST_TITLE = 90  # characters
WIDE_GAP = 3  # blank lines
_MOSTLY = 0.8  # the share of titles in capitals that makes it the book's habit

_PARAGRAPH = re.compile(r"((?:[^\S\n]*\n)*)((?:[^\S\n]*\S.*\n?)+)")
_CONTENTS = re.compile(r"(table of )?contents\W*$", re.IGNORECASE)
_MATTER = re.compile(
    r"((editor|author|translator|transcriber)\W?s\W? )?"
    r"(preface|(table of )?contents|introduction|foreword|dedication|(foot)?notes?|index|glossary"
    r"|appendix|bibliography|(list of )?illustrations( in (the )?text)?"
    r"|(coloured |full-page )?plates"
    r"|to the (\w+ )?readers?)\W*$",
    re.IGNORECASE,
)
_SECTION = re.compile(r"((chapter|part) )?([IVXL]+|\d+)\.?$", re.IGNORECASE)
_ASIDE = re.compile(r"\[[^\[\]]*(\[[^\[\]]*\][^\[\]]*)*\]|(?<=\S) ?\(\d+\)|_")
_NOTE = re.compile(r"\(\d+\)|\(.*\)\.?$|\W*$|(The )?End( of .*)?\W*$|THE END")
_SOURCE = re.compile(r" \([^()]*\)$")
_CREDIT = re.compile(r"(adapted|translated|taken|from|by|told by)\b", re.IGNORECASE)


class Tale(Struct, frozen=True):
    """One tale of a book."""

    title: str
    sentences: tuple[str, ...]


class _Paragraph(Struct, frozen=True):
    gap: int  # blank lines above
    text: str


def read_tales(origin: Origin) -> list[Tale]:
    """Return the tales in order. A file with no titles in it is one tale, named after the file."""
    return [
        tale
        for label, path in origin.files.items()
        for tale in _split(find_book(read_text(path, origin.encoding)).text, Path(label).stem)
    ]


def _split(book: str, name: str) -> Iterator[Tale]:
    for title, paragraphs in _sections(_paragraphs(book), name):
        prose = _without_credits([text for text in paragraphs if not _is_note(text)])
        if not _MATTER.match(title) and sum(len(text.split()) for text in prose) >= SHORTEST_TALE:
            sentences = (each.strip() for text in prose for each in segment("en", text))
            yield Tale(title, tuple(filter(None, sentences)))


def _paragraphs(book: str) -> list[_Paragraph]:
    # An aside leaves a mark, so that the gaps above and below it don't add up to a wide one.
    marked = _ASIDE.sub("\0", book)
    found = [
        _Paragraph(gap.count("\n"), " ".join(text.replace("\0", "").split()))
        for gap, text in _PARAGRAPH.findall(marked.rstrip())
    ]
    return _from_contents(found)


def _from_contents(paragraphs: list[_Paragraph]) -> list[_Paragraph]:
    """Drop the title pages, if a table of contents in about the first quarter shows their end."""
    front = paragraphs[: len(paragraphs) // 4 + 8]
    return paragraphs[next((i for i, p in enumerate(front) if _CONTENTS.match(p.text)), 0) :]


def _sections(paragraphs: list[_Paragraph], name: str) -> list[tuple[str, list[str]]]:
    titles = _titles(paragraphs)
    sections: list[tuple[str, list[str]]] = [(name, [])]
    for paragraph in paragraphs:
        if paragraph in titles or _MATTER.match(paragraph.text):
            sections.append((_bare(paragraph.text).rstrip("."), []))
        else:
            sections[-1][1].append(paragraph.text)
    return sections


def _titles(paragraphs: list[_Paragraph]) -> set[_Paragraph]:
    """Find the titles by the book's own habit: wide gaps above them, capitals, or both."""
    likely = [p for p in paragraphs if _looks_like_title(_bare(p.text), p.gap >= WIDE_GAP)]
    spaced = [p for p in likely if p.gap >= WIDE_GAP]
    if len(spaced) <= 2:
        return set(likely)
    if sum(_bare(p.text).isupper() for p in spaced) < _MOSTLY * len(spaced):
        return set(spaced)
    contents = " ".join(p.text for p in paragraphs[: paragraphs.index(spaced[1])]).upper()
    listed = [p for p in likely if p.gap > 1 and _bare(p.text) in contents]
    return {p for p in spaced + listed if _bare(p.text).isupper()}


def _bare(title: str) -> str:
    return _SOURCE.sub("", title)


def _looks_like_title(text: str, set_off: bool) -> bool:
    if not 0 < len(text) <= LONGEST_TITLE or _SECTION.match(text) or _NOTE.match(text):
        return False
    unlike_prose = text[0].isalnum() and text[-1] not in ".,:;"
    return text.isupper() or (_mostly_capitalised(text) and (set_off or unlike_prose))


def _mostly_capitalised(text: str) -> bool:
    words = re.findall(r"[^\W\d][\w-]{3,}", text) or text.split()
    return 2 * sum(word[0].isupper() for word in words) >= len(words)


def _is_note(text: str) -> bool:
    return bool(_NOTE.match(text) or _SECTION.match(text)) or text.isupper()


def _without_credits(prose: list[str]) -> list[str]:
    """Drop the line above or below a tale that says where it came from."""
    return [text for i, text in enumerate(prose) if 0 < i < len(prose) - 1 or not _is_credit(text)]


def _is_credit(text: str) -> bool:
    short = len(text) <= LONGEST_TITLE and text[0].isalpha()
    return short and _mostly_capitalised(_CREDIT.sub("From", text)) and text[-1] not in "!?"
