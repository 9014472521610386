"""Finds a font for every character of a PDF, or says which is missing."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont

from mummery_engine.errors import ExportError

COURIER, COURIER_BOLD, TIMES = "Courier", "Courier-Bold", "Times-Roman"

# PDF's own fonts know Western letters only. Matplotlib brings these, with Greek and Cyrillic.
_WIDER = {
    COURIER: "DejaVuSansMono.ttf",
    COURIER_BOLD: "DejaVuSansMono-Bold.ttf",
    TIMES: "DejaVuSerif.ttf",
}
_WIDEST = "DejaVuSans.ttf"
# Letters that run from right to left, or that join and change places: Hebrew to Myanmar, Khmer.
_SHAPED = re.compile(r"[\u0590-\u0dff\u0f00-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]")
_UNSEEN = re.compile(r"[\u200b-\u200f\ufe00-\ufe0f]")


class Typeface:
    """A standard font, or its nearest kin, with others to stand in for what it lacks."""

    def __init__(self, standard: str, characters: set[str], chosen: str) -> None:
        self._fonts = _assign(standard, characters, chosen)
        self._widths = {each: stringWidth(each, font, 1) for each, font in self._fonts.items()}
        self._only = self._fonts[" "] if len(set(self._fonts.values())) == 1 else ""

    def width(self, text: str) -> float:
        """Return the width of a text at a size of one point."""
        return float(sum(map(self._widths.__getitem__, text)))

    def runs(self, text: str) -> list[tuple[str, str]]:
        """Split a text into stretches, each with the name of its font."""
        if self._only:
            return [(self._only, text)]
        return [(font, "".join(run)) for font, run in groupby(text, self._fonts.__getitem__)]


def visible(text: str) -> str:
    """Join accents to their letters, and drop the marks that have no shape of their own."""
    return text if text.isascii() else _UNSEEN.sub("", unicodedata.normalize("NFC", text))


def _assign(standard: str, characters: set[str], chosen: str) -> dict[str, str]:
    missing = characters | {" "}
    everything = "".join(sorted(missing))
    if shaped := _SHAPED.search(everything):
        raise ExportError(
            f"PDF export can't set {_described(shaped[0])} in any font, because that script needs "
            "shaping. Export as HTML, and print the page to PDF from a browser."
        )
    if not chosen and everything.encode("cp1252", "ignore").decode("cp1252") == everything:
        return dict.fromkeys(missing, standard)
    fonts: dict[str, str] = {}
    for font in _candidates(standard, missing, chosen):
        fonts |= {each: font.fontName for each in missing if font.face.charToGlyph.get(ord(each))}
        missing.difference_update(fonts)
        if not missing:
            return fonts
    raise ExportError(
        f"No installed font has {_described(min(missing))}. Install a TrueType font that does, "
        "such as Noto Sans for that script, or name its .ttf file with --font. HTML needs no font."
    )


def _candidates(standard: str, missing: set[str], chosen: str) -> Iterator[TTFont]:
    """Yield fonts from the best on. `missing` shrinks as they are used."""
    if chosen:
        yield _load(Path(chosen))
    matplotlib = find_spec("matplotlib")  # found without the cost of importing it
    assert matplotlib and matplotlib.origin
    bundled = Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf"
    yield from (_load(bundled / name) for name in (_WIDER[standard], _WIDEST))
    for path, codes in _installed():
        if not codes.isdisjoint(map(ord, missing)):
            with suppress(ExportError):  # not every font can be embedded
                yield _load(path)


def _installed() -> Iterator[tuple[Path, set[int]]]:
    from matplotlib.font_manager import findSystemFonts
    from matplotlib.ft2font import FT2Font

    # A short name is usually a family's regular weight. LastResort draws only placeholders.
    for path in sorted(map(Path, findSystemFonts()), key=lambda path: (len(path.name), path)):
        if "LastResort" not in path.name:
            with suppress(OSError, RuntimeError):
                yield path, set(FT2Font(str(path)).get_charmap())


@cache
def _load(path: Path) -> TTFont:
    try:
        with path.expanduser().open("rb") as file:
            font = TTFont(str(path), file)
    except Exception as error:  # a damaged font fails in whatever way its parser happens to
        raise ExportError(f"Can't use {path} as a font. Name a TrueType (.ttf) file.") from error
    registerFont(font)
    return font


def _described(character: str) -> str:
    return f"{character} (U+{ord(character):04X} {unicodedata.name(character, 'unnamed')})"
