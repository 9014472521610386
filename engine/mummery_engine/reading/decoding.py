"""Turns bytes into text that is safe to show, without moving any line."""

import re
import unicodedata
from pathlib import Path

from mummery_engine.errors import CorpusError
from mummery_engine.reading.files import empty, read_bytes

# Left to choose among all it knows, the detector takes short Western texts for other code pages.
_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1251"]

_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))")
_SPACES = "\v\f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(
    map(chr, range(0x2000, 0x200B))
)
_UNSEEN = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\xa0\xad\u061c\u1680\u2000-\u200b\u200e\u200f\u2028-\u202f\u205f-\u2069"
    r"\u3000\ud800-\udfff\ufeff\ufffe\uffff]"
)


def read_text(path: Path, encoding: str | None = None) -> str:
    """Return a file's text, cleaned. The encoding is detected unless it is given."""
    return decode(read_bytes(path), path.name, encoding)


def decode(content: bytes, name: str, encoding: str | None = None) -> str:
    """Return the cleaned text of the file called `name`, refusing one that is blank or binary."""
    text = _decode_as(content, name, encoding) if encoding else _detect(content)
    if text is None or _is_binary(text):
        raise CorpusError(
            f"{name} is a binary file, or text in an unusual encoding. "
            "Save it as UTF-8 text, or name its encoding with --encoding."
        )
    text = clean(text)
    if not text or text.isspace():
        raise empty(name)
    return text


def clean(text: str) -> str:
    """Make line ends LF and odd spaces plain, and drop control and direction characters."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text:
        text = _TERMINAL_CODE.sub("", text)
    if not text.replace("\n", " ").isprintable():
        text = _UNSEEN.sub(lambda unseen: " " if unseen[0] in _SPACES else "", text)
    return unicodedata.normalize("NFC", text)


def clean_line(text: str) -> str:
    """Clean a short text from inside a document, where tabs are only spaces."""
    return text if text.isprintable() else clean(text).replace("\t", " ")


def _detect(content: bytes) -> str | None:
    # The detector takes UTF-8 that mixes alphabets for a code page, so UTF-8 is not left to it.
    text = content.decode("utf-8", "replace")
    if text.count("\ufffd") * 10 <= len(content) - len(text) and not _is_binary(text):
        return text

    from charset_normalizer import from_bytes
    from charset_normalizer.utils import any_specified_encoding

    declared = any_specified_encoding(content) if content[:100].lstrip()[:1] == b"<" else None
    match = from_bytes(content, cp_isolation=[*_ENCODINGS, declared or "utf_16"]).best()
    return None if match is None else str(match)


def _is_binary(text: str) -> bool:
    return "\0" in text and text.rstrip("\0").count("\0") * 100 > len(text)


def _decode_as(content: bytes, name: str, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except LookupError as error:
        raise CorpusError(
            f"There is no encoding called {encoding!r}. Try utf-8, utf-16 or cp1252."
        ) from error
    except ValueError as error:
        raise CorpusError(
            f"{name} is not in {encoding}. Name another encoding, or leave --encoding out."
        ) from error
