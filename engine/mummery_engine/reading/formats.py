"""Chooses the reader for a file, by its content first and then by its name.

Readers that need a slow library are imported when a file calls for them.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mummery_engine.errors import CorpusError
from mummery_engine.reading.columns import find_columns
from mummery_engine.reading.decoding import decode
from mummery_engine.reading.files import read_bytes
from mummery_engine.reading.fountain import TITLE_PAGE, read_fountain
from mummery_engine.reading.markdown import unwrap_markdown
from mummery_engine.reading.office import sheets, unwrap_word, zipped_files
from mummery_engine.reading.passages import Reading, Unwrapped
from mummery_engine.reading.plain import read_plain
from mummery_engine.reading.subtitles import TIMING, read_ass, read_timed
from mummery_engine.reading.tables import read_records, read_separated, separator_of

_TOP = 20_000  # characters in which a format shows itself
_UNREAD = {
    b"\xd0\xcf\x11\xe0": "an old or locked Office file. Save it as .docx or .xlsx",
    b"{\\rtf": "in Rich Text Format. Save it as .docx or plain text",
}
_ROOT = re.compile(r"<(?:\w+:)?([A-Za-z][\w.]*+)[\s>/]")
_PAGE_TAGS = ("html", "head", "body", "meta", "pre", "p", "div", "table", "h1", "h2", "title")
_JSON = re.compile(r'\s*+\[?\s*+\{\s*+"')
_MARKED_UP = re.compile(r"^[>:*\- ]{0,3}?(?:\*\*|''')\w", re.MULTILINE)
_COLON_CUE = re.compile(r"\n\**+\w[\w .*]{0,30}:[ *]")
_FOUNTAIN_BODY = re.compile(r"\n\n(?:INT|EXT)\.(?s:.*?)\n\n[A-Z][A-Z .'()]++\n[^\n]")


def read_file(path: Path, encoding: str | None) -> Reading:
    """Read one file, in whatever format it is."""
    content, name = read_bytes(path), path.name
    for signature, what in _UNREAD.items():
        if content.startswith(signature):
            raise CorpusError(f"{name} is {what}.")
    if content[:1024].lstrip().startswith(b"%PDF-"):
        return _read_pdf(content, name)
    if content.startswith(b"PK\x03\x04"):
        return _read_zip(content, name)
    return _read_text(decode(content, name, encoding), name, path.suffix.lower())


def _read_text(text: str, name: str, suffix: str) -> Reading:
    top = text[:_TOP].lstrip()
    root = found[1] if top.startswith("<") and (found := _ROOT.search(top)) else ""
    if root in ("FinalDraft", "TEI", "TEI.2", "teiCorpus") or suffix in (".fdx", ".tei"):
        return _read_xml(text, name, is_fdx=root == "FinalDraft" or suffix == ".fdx")
    if root.lower() in _PAGE_TAGS or (suffix in (".html", ".htm", ".xhtml") and _ROOT.search(top)):
        return _read_html(text, name)
    if top.startswith("<?xml") or _JSON.match(top):
        raise CorpusError(
            f"{name} is {'JSON' if not root else 'XML, but neither Final Draft nor TEI'}, which "
            "can't be read as a script. Save it as CSV, with the columns 'speaker' and 'line'."
        )
    if TIMING.search(top):
        return read_timed(text)
    if top.startswith(("[Script Info]", "[Events]")) or suffix in (".ass", ".ssa"):
        return read_ass(text)
    is_fountain = suffix in (".fountain", ".spmd") or (
        TITLE_PAGE.match(top) and _FOUNTAIN_BODY.search(top)
    )
    is_marked_up = len(_MARKED_UP.findall(top)) > 2 and not is_fountain  # which has bold too
    if suffix in (".md", ".markdown", ".wiki") or is_marked_up:
        return _wrapped("Markdown", unwrap_markdown(text))
    if suffix in (".csv", ".tsv") or separator_of(top[:1000]):
        return read_separated(text, name)
    return _read_fountain(text) if is_fountain else read_plain(Unwrapped(text))


def _read_fountain(text: str) -> Reading:
    """Read Fountain, or a transcript that was only named as if it were."""
    reading = read_fountain(text)
    if reading.has_speeches or len(_COLON_CUE.findall(text)) < 2:
        return reading
    plain = read_plain(unwrap_markdown(text) if _MARKED_UP.search(text) else Unwrapped(text))
    return plain if plain.has_speeches else reading


def _read_xml(text: str, name: str, *, is_fdx: bool) -> Reading:
    from mummery_engine.reading.fdx import read_fdx
    from mummery_engine.reading.tei import read_tei

    with _opening(name, "XML file"):
        return read_fdx(text, name) if is_fdx else read_tei(text, name)


def _read_html(text: str, name: str) -> Reading:
    from mummery_engine.reading.webpages import unwrap_html

    return _wrapped("HTML", unwrap_html(text, name))


def _read_pdf(content: bytes, name: str) -> Reading:
    from mummery_engine.reading.pdf import unwrap_pdf

    with _opening(name, "PDF"):
        unwrapped = unwrap_pdf(content, name)
    return _wrapped("PDF", unwrapped)


def _read_zip(content: bytes, name: str) -> Reading:
    with _opening(name, "zip or Office file"):
        folders = {member.partition("/")[0] for member in zipped_files(content, name)}
        unwrapped = unwrap_word(content) if "word" in folders else None
        tables = sheets(content) if "xl" in folders else []
    if unwrapped:
        return _wrapped("Word", unwrapped)
    if not tables:
        raise CorpusError(
            f"{name} is an archive, or a kind of document that can't be read. "
            "Unpack it and give the folder, or save it as .docx or plain text."
        )
    headed = [records for records in tables if find_columns(records)] or tables[:1]
    first, *rest = [read_records(records, name, "Excel") for records in headed]
    first.manuscripts += [work for reading in rest for work in reading.manuscripts]
    return first


def _wrapped(wrapping: str, unwrapped: Unwrapped) -> Reading:
    reading = read_plain(unwrapped)
    reading.format = f"{reading.format} in {wrapping}"
    return reading


@contextmanager
def _opening(name: str, what: str) -> Iterator[None]:
    """Report a damaged file, for which the libraries raise errors of every kind."""
    try:
        yield
    except CorpusError:
        raise
    except Exception as error:
        raise CorpusError(f"{name} is a damaged {what}. Save or download it again.") from error
