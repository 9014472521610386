"""Takes the text out of a web page, leaving its menus and footnote marks behind."""

import re
from functools import lru_cache

from lxml import etree

from mummery_engine.errors import CorpusError
from mummery_engine.reading.decoding import clean_line
from mummery_engine.reading.documents import Document, indent_of, prefix_for, table_row
from mummery_engine.reading.markup import Element
from mummery_engine.reading.passages import RUNS_ON, Unwrapped

_BLOCKS = frozenset(
    re.findall(
        r"\w+",
        "p div h1 h2 h3 h4 h5 h6 li dd dt dl ul ol blockquote pre table tr td th section article"
        " main center hr caption body",
    )
)
_CLUTTER_TAGS = frozenset(
    re.findall(
        r"\w+",
        "head script style noscript template nav header footer aside button select textarea svg"
        " iframe figure sup",
    )
)
_CLUTTER_NAMES = re.compile(
    r"(?:^| )(?:toc|navbox|infobox|mw-editsection|editsection|references|catlinks|printfooter|thumb"
    r"|pagenum|linenum|fnanchor|footnotes?|comments?|sidebar|menu|nav|navbar|navigation|footer"
    r"|breadcrumbs?|ads?|advertisement|pg-boilerplate|hatnote|noprint)(?: |$)",
    re.IGNORECASE,
)
_CONTENT = ('//*[contains(@class, "mw-parser-output")]', "//main", "//body")
# Old pages leave <font> open on every line, and go on after </html>, where the parser stops.
_UNCLOSING = re.compile(r"<(?:/?font[^<>\n]*+|/body|/html)>", re.IGNORECASE)
_MARGIN = re.compile(r"margin-left: *(\d{1,4}(?:\.\d+)?)(in|cm|pt|px|em)")
_IN_AN_INCH = {"in": 1, "cm": 2.54, "pt": 72, "px": 96, "em": 6}
_LONGEST_TABLE_ROW = 5000  # characters; a longer one lays out the page


def unwrap_html(text: str, name: str) -> Unwrapped:
    """Return a page's main text, with a blank row between paragraphs."""
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    root = etree.fromstring(f"{_UNCLOSING.sub('', text)}<p>".encode(), parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise CorpusError(
            f"{name} has thousands of tags that are never closed. "
            "Open it in a browser, and save it as text."
        )
    if root is None:
        return Unwrapped("")
    found = next(filter(None, map(root.xpath, _CONTENT)), [root])
    content = max(found, key=lambda element: sum(1 for _ in element.iter()))
    return _Flow().read(content).unwrapped(clean_line(root.findtext(".//title") or ""))


class _Flow:
    """Follows the text through a page's elements, as a browser would set it."""

    def __init__(self) -> None:
        self._document = Document()
        self._row: list[str] = []
        self._has_words = False
        self._start = self._line = 1  # where the row began, and where the text has got to
        self._prefixes = [""]
        self._preformatted = 0

    def read(self, content: Element) -> Document:
        walk = etree.iterwalk(content, events=("start", "end"))
        skipped = None
        for event, element in walk:
            tag = str(element.tag)
            if event == "start":
                self._line = max(self._line, element.sourceline or 0)
                if element is not content and self._passes_over(element, tag):
                    walk.skip_subtree()
                    skipped = element
                    continue
                self._open(element, tag)
                text = element.text
            else:
                if element is not skipped:
                    self._close(tag)
                text = element.tail
            if text == "\n" and not self._has_words and not self._preformatted:
                self._line += 1
            elif text:
                self._write(clean_line(text))
        self._end_row()
        return self._document

    def _passes_over(self, element: Element, tag: str) -> bool:
        """Say whether to skip an element: clutter, or a table's row, which is set here whole."""
        if tag in _CLUTTER_TAGS or (element.attrib and _is_clutter(element)):
            return True
        row = _table_row(element) if tag == "tr" else None
        if row is not None:
            self._end_row()
            self._document.add(row, self._line)
            self._document.add_gap()
        return row is not None

    def _open(self, element: Element, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_paragraph()
            self._prefixes.append(_prefix(element, tag) or self._prefixes[-1])
            self._preformatted += tag == "pre"
        elif tag == "br":
            self._end_row(keep_blank=True)
        elif tag in ("i", "em") and not self._preformatted:
            self._row.append("_")

    def _close(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_paragraph()
            self._prefixes.pop()
            self._preformatted -= tag == "pre"
        elif tag in ("i", "em") and not self._preformatted:
            self._row.append("_")

    def _write(self, text: str) -> None:
        for index, piece in enumerate(text.split("\n")):
            if index:
                self._line += 1
                self._break_line(piece)
            if not self._has_words and piece and not piece.isspace():
                self._has_words, self._start = True, self._line
            self._row.append(piece)

    def _break_line(self, following: str) -> None:
        """Start a row where the file does, unless that would part a name from its colon."""
        if self._preformatted:
            self._end_row(keep_blank=True)
        elif self._has_words and following.strip()[:1] not in ":.,;" and self._is_past_cue():
            self._end_row()
            self._row.append(RUNS_ON)
        else:
            self._row.append(" ")

    def _is_past_cue(self) -> bool:
        start = "".join(self._row[:20])
        return ":" in start or len(start.strip()) > 24 or RUNS_ON in start or len(self._row) > 20

    def _end_paragraph(self) -> None:
        self._end_row()
        self._document.add_gap()

    def _end_row(self, *, keep_blank: bool = False) -> None:
        if self._has_words:
            row = "".join(self._row)
            if not self._preformatted:
                prefix = RUNS_ON if row[0] == RUNS_ON else self._prefixes[-1]
                row = prefix + " ".join(row.split())
            self._document.add(row, self._start)
        elif keep_blank:
            self._document.add_gap()
        self._row, self._has_words = [], False


def _is_clutter(element: Element) -> bool:
    names = f"{element.get('class', '')} {element.get('id', '')} {element.get('role', '')}"
    return element.get("hidden") is not None or _names_clutter(names)


@lru_cache(maxsize=1024)
def _names_clutter(names: str) -> bool:
    return _CLUTTER_NAMES.search(names) is not None


def _table_row(row: Element) -> str | None:
    cells = [cell for cell in row if cell.tag in ("td", "th")]
    if any(map(len, cells)) and next(row.iter("pre", "table"), None) is not None:
        return None
    texts = [clean_line(_visible(cell) if len(cell) else cell.text or "") for cell in cells]
    return table_row(texts) if sum(map(len, texts)) < _LONGEST_TABLE_ROW else None


def _visible(cell: Element) -> str:
    for element in list(cell.iter("br", "p", "sup", "script", "style")):
        if element.tag not in ("br", "p"):
            element.clear(keep_tail=True)
        else:
            element.tail = clean_line(f" {element.tail or ''}")
    return "".join(cell.itertext())


def _prefix(element: Element, tag: str) -> str:
    if not element.attrib:
        return prefix_for(tag)
    margin = _MARGIN.search(element.get("style", ""))
    inches = float(margin[1]) / _IN_AN_INCH[margin[2]] if margin else 0
    return prefix_for(f"{tag} {element.get('class', '')}") or indent_of(inches)
