"""Takes a printer's or a typist's marks out of a transcript, without moving any line."""

import re

from mummery_engine.reading import labels
from mummery_engine.reading.chats import with_plain_cues
from mummery_engine.reading.timestamps import without_timestamps

# Each pattern starts with a fixed character, which the search finds far faster than a lookbehind.
_FOOTNOTE_MARKS = [
    re.compile(rf"\{opens}(?<=[^\n ].)(?:\d{{1,4}}|[A-Za-z*])\{closes}")
    for opens, closes in ("[]", "()", "{}")
]
_FOOTNOTE_STAR = re.compile(r"\*(?:(?<=[^\n*].)(?<![\w ].)|(?<=[^\s*] .)(?=\n)|(?<=\w\w.))(?=\s)")
_RIGHT_MARGIN = re.compile(r"   (?<=\S   ) *+(?:\d{1,4} *+|((?:Exit|Exeunt|Dies)\b.{0,60}+))(?=\n)")
_LINE_PREFIX = re.compile(
    r"\n(?=[ \d\-*•>]) *+(?:[-*•]|>+|\d{1,5}[.)]?) ++(?=[^\W\d][^\n:]{0,30}:)"
)
_STARRED = re.compile(r"\*(?<![\w*]\*)(?![\s*])([^*\n]{1,600}+)(?<! )\*(?![\w*])")
_ACTION = re.compile(r"(?:\w+ly )?[^\W\d]{2,}(?:[^\W\dsu']s|ing)\b(?<![Tt]his)(?<!thing)")
_MARKED_ACTIONS = [
    re.compile(rf"{opens}(?<!\S{opens})(?={_ACTION.pattern})([\w ,']{{1,80}}+){closes}")
    for opens, closes in (("<", ">"), ("::", "::"))
]
_BRACED = re.compile(r"\{([^\s{}][^{}\n]{0,200}+)\}")
_ITALIC_ROW = re.compile(r"_(?<=\n_)(?=\S+ \S+ )([^_]{1,3000}+)_(\.?)(?=\n)")
_ITALIC = re.compile(r"_(?<!\w_)([^_]{1,600}+)_")
_STRAY_UNDERSCORE = re.compile(r"_(?:(?<![^\W_]_)|(?![^\W_]))")
_UNDERLINE = re.compile(r"\n(?<=\S\n)[=-]{4,}+(?=\n)")
_ORNAMENTS = re.compile(r"\n[~=*-]{2,}+ ++([^\n~=*]{1,60}?) ++[~=*-]{2,}+(?=\n)")
_SONG_LABEL = re.compile(r"(?:SONG|SOLO|RECIT(?:ATIVE)?)\.?(?:--|—)(?=[A-Z]{2})")
_HYPHENATED = re.compile(r"-(?<=[^\W\d]-)(\n *+)([a-z]\S*+)(?: (?=\S)|(?<=[.?!])(?=\n))")
_NUMBERED_SCENE = re.compile(rf"\n *+({labels.SCENE_NUMBER} ++(?:INT|EXT|I/E|OMITTED)\b.*+)")
_LETTER_SPACED = re.compile(r"\n[^\W\d](?: {1,3}+[^\W\d]\b){2,}+(?=[.:]| ?\()")
_FRENCH_MANNER = re.compile(  # ORLA, à part.
    r"\n([A-ZÀ-Þ][A-ZÀ-Þ'’. \-]{1,30}+), ([a-zà-ÿ][^\n.()]{1,80}+)\.(?: ?[–—-]|(?=\n))"
)
_BOLD = re.compile(r"=(?<![\w=]=)([^\s=][^=\n]{0,60}+)=(?![\w=])")


def without_typography(text: str) -> str:
    """Drop italics, footnote marks, numbering, timestamps and braces, and end in a newline."""
    text = f"\n{text}\n".replace("\t", "    ").replace("（", "(").replace("）", ")")
    if " \n" in text:
        text = "\n".join([row.rstrip(" ") for row in text.split("\n")])
    text = _NUMBERED_SCENE.sub(lambda row: f"\n{labels.without_scene_number(row[1])}", text)
    text = _RIGHT_MARGIN.sub(_margin_direction, text)
    text = _LINE_PREFIX.sub("\n", without_timestamps(text))
    text = with_plain_cues(_BOLD.sub(r"\1", text))
    text = _LETTER_SPACED.sub(_closed_up, text)
    text = _HYPHENATED.sub(r"-\2\1", text)
    text = _ORNAMENTS.sub(r"\n\1", _UNDERLINE.sub("\n", text))
    text = _SONG_LABEL.sub("", text) if "SONG" in text or "RECIT" in text else text
    for mark in _FOOTNOTE_MARKS:
        text = mark.sub("", text)
    text = without_emphasis(text)
    if "SCÈNE" in text or "Scène" in text:
        text = _FRENCH_MANNER.sub(r"\n\1 (\2).", text)
    # A brace on its own ties together speeches that are spoken at once.
    return _BRACED.sub(r"[\1]", text).replace("{", " ").replace("}", " ")[1:]


def without_emphasis(text: str) -> str:
    """Drop stars and underscores, and put brackets round the directions that they marked."""
    for marked in _MARKED_ACTIONS:
        text = marked.sub(r"[\1]", text)
    if "*" in text:
        text = _FOOTNOTE_STAR.sub("", _STARRED.sub(_unstarred, text))
    if "_" in text:
        text = _with_italic_directions(text)
        text = _STRAY_UNDERSCORE.sub("", _ITALIC.sub(lambda italic: italic[1], text))
    return text


def _closed_up(spaced: re.Match[str]) -> str:
    """Spell `O r l a  P i k e` as `Orla Pike`."""
    return " ".join(word.replace(" ", "") for word in spaced[0].split("  "))


def _margin_direction(margin: re.Match[str]) -> str:
    """Keep an exit that is printed at the right margin, and drop a line number."""
    return f" [{margin[1].rstrip(']')}]" if margin[1] else ""


def _unstarred(starred: re.Match[str]) -> str:
    """Read `*sighs*` between sentences as a direction, and other stars as italics."""
    before = starred.string[max(0, starred.start() - 3) : starred.start()].rstrip(" ")
    is_between = not before or before.endswith(tuple(":.?!"))
    is_action = is_between and _ACTION.match(starred[1])
    return f"[{starred[1]}]" if is_action else f"_{starred[1]}_"


def _with_italic_directions(text: str) -> str:
    """Put brackets round lines in italics, but for songs, letters and cues."""
    rows = [italic[1] for italic in _ITALIC_ROW.finditer(text)]
    is_usual = sum(bool(labels.PERSONAL.search(row)) for row in rows) * 4 < len(rows)

    def bracketed(italic: re.Match[str]) -> str:
        words = italic[1] + italic[2]
        is_spoken = labels.PERSONAL.search(words) and ("\n" in words or not is_usual)
        is_other = words.isupper() or words[0] in "[(" or labels.CREDIT.match(words)
        return words if is_spoken or is_other else f"[{words}]"

    return _ITALIC_ROW.sub(bracketed, text) if rows else text
