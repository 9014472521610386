"""Takes a printer's or a typist's marks out of a transcript, without moving any line."""

import re

from mummery_engine.reading import labels

# Each pattern starts with a fixed character, which the search finds far faster than a lookbehind.
_FOOTNOTE_MARKS = [
    re.compile(rf"\{opens}(?<=[^\n ].)(?:\d{{1,3}}|[A-Za-z*])\{closes}")
    for opens, closes in ("[]", "()", "{}")
]
_FOOTNOTE_STAR = re.compile(r"\*(?:(?<=[^\n*].)(?<![\w ].)|(?<=[^\s*] .)(?=\n)|(?<=\w\w.))(?=\s)")
_LINE_NUMBER = re.compile(r"   (?<=\S   ) *+\d{1,4} *+(?=\n)")
_TIME = r"[\[(]?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?(?: [AP]M)?[\])]?"
_LINE_PREFIX = re.compile(
    rf"\n(?=[ \d\[(\-*•>]) *+(?:{_TIME}(?: ++(?:- )?|(?=\n))"
    r"|(?:[-*•]|>+|\d{1,5}[.)]?) ++(?=[^\W\d][^\n:]{0,30}:))"
)
_TIMED_CUE = re.compile(r" (?=[\[(]\d)" + _TIME + r"(?=:|\n)")
_STARRED = re.compile(r"\*(?<![\w*]\*)(?![\s*])([^*\n]{1,600}+)(?<! )\*(?![\w*])")
_STARRED_ACTION = re.compile(r"(?:\w+ly )?[^\W\d]{2,}(?:[^\W\dsu']s|ing)\b(?<!this)(?<!thing)")
_BRACED = re.compile(r"\{([^\s{}][^{}\n]{0,200}+)\}")
_ITALIC_ROW = re.compile(r"_(?<=\n_)(?=\S+ \S+ )([^_]{1,3000}+)_(\.?)(?=\n)")
_ITALIC = re.compile(r"_(?<!\w_)([^_]{1,600}+)_")
_STRAY_UNDERSCORE = re.compile(r"_(?:(?<![^\W_]_)|(?![^\W_]))")
_HYPHENATED = re.compile(r"-(?<=[^\W\d]-)(\n *+)([a-z]\S*+) (?=\S)")
_BOLD = re.compile(r"=(?<![\w=]=)([^\s=][^=\n]{0,60}+)=(?![\w=])")


def without_typography(text: str) -> str:
    """Drop italics, footnote marks, numbering, timestamps and braces, and end in a newline."""
    text = _LINE_PREFIX.sub("\n", _LINE_NUMBER.sub("", f"\n{text}\n"))
    text = _BOLD.sub(r"\1", _TIMED_CUE.sub("", text) if ":0" in text else text)
    text = _HYPHENATED.sub(r"-\2\1", text)
    for mark in _FOOTNOTE_MARKS:
        text = mark.sub("", text)
    if "*" in text:
        text = _FOOTNOTE_STAR.sub("", _STARRED.sub(_unstarred, text))
    if "_" in text:
        text = _ITALIC_ROW.sub(_italic_direction, text)
        text = _STRAY_UNDERSCORE.sub("", _ITALIC.sub(lambda italic: italic[1], text))
    # A brace on its own ties together speeches that are spoken at once.
    return _BRACED.sub(r"[\1]", text).replace("{", " ").replace("}", " ")[1:]


def _unstarred(starred: re.Match[str]) -> str:
    """Read `*sighs*` between sentences as a direction, and other stars as italics."""
    before = starred.string[max(0, starred.start() - 3) : starred.start()].rstrip(" ")
    is_action = before.endswith(tuple(":.?!")) and _STARRED_ACTION.match(starred[1])
    return f"[{starred[1]}]" if is_action else f"_{starred[1]}_"


def _italic_direction(italic: re.Match[str]) -> str:
    """Put brackets round a line in italics, unless it is a song, a letter or a cue."""
    words = italic[1] + italic[2]
    is_spoken = labels.PERSONAL.search(words) or words.isupper() or words[0] in "[("
    return words if is_spoken or labels.CREDIT.match(words) else f"[{words}]"
