"""Takes the marks out of Markdown and wiki text, without moving any line."""

import re
from html import unescape

from mummery_engine.reading.decoding import clean
from mummery_engine.reading.documents import table_row
from mummery_engine.reading.passages import Unwrapped

_FRONT_MATTER = re.compile(r"---\n(?:[\w -]++:.*+\n|[ -] .*+\n){1,50}---(?=\n)")
_TITLE = re.compile(r"^title: *+[\"']?(.*?)[\"']?$", re.MULTILINE | re.IGNORECASE)
_TABLE_ROW = re.compile(r"\n *+\|(.*+)")
_BLOCK_MARKS = (
    (r"\n(?=[>:;*+\-])(?:> ?|[:;]++ ?|[*+-] (?=[^*\- ]))++", "\n"),  # quotes and lists
    (r"\n=={1,5}+ *+([^=\n]++)=++ *+(?=\n)", r"\n# \1"),
    (r"\n#{1,6}+ ++", "\n# "),
    (r"\n(?:```|~~~).*+", "\n"),
)
_INLINE_MARKS = (
    (r"\*\*(?<!\\\*\*)|__|'''|`", ""),
    (r"''", "_"),
    (r"!\[[^\[\]\n]*+\]\([^()\n]*+\)|\[\^\w++\](?::.*+)?|\{\{[^{}\n]*+\}\}", ""),
    (r"\[([^\[\]\n]*+)\]\([^()\s]*+\)", r"\1"),
    (r"\[\[(?:[^\[\]|\n]*+\|)?([^\[\]\n]*+)\]\]", r"\1"),
    (r"<br ?/?>", " "),
    (r"<(?:/?(?:[biu]|em|strong|span|div|center|p)(?: [^<>\n]*+)?|!--[^<>\n]*+)>", ""),
    (r"\\(?:([!-/:-@\[-`{-~])|(?=\n))", r"\1"),
)
_UNDERLINED = re.compile(r"\n(?<=\n\n)([^\n:]{1,100}+)\n[=-]{3,}+(?=\n)")
_ENTITY = re.compile(r"&#?\w{2,8};")


def unwrap_markdown(text: str) -> Unwrapped:
    """Return the text, with its italics still marked for the transcript reader to weigh."""
    title = ""
    if front := _FRONT_MATTER.match(text):
        title = named[1] if (named := _TITLE.search(front[0])) else ""
        text = "\n" * front[0].count("\n") + text[front.end() :]
    text = _UNDERLINED.sub(r"\n# \1\n", f"\n\n{text}\n")
    text = _TABLE_ROW.sub(lambda row: f"\n{table_row(row[1].rstrip('| ').split('|')) or ''}", text)
    for pattern, replacement in _BLOCK_MARKS:
        text = re.sub(pattern, replacement, text)
    return Unwrapped(without_inline_marks(text)[2:], title=title)


def without_inline_marks(text: str) -> str:
    """Drop bold, links, escapes and the HTML tags that only style text."""
    for pattern, replacement in _INLINE_MARKS:
        text = re.sub(pattern, replacement, text)
    return _ENTITY.sub(lambda entity: clean(unescape(entity[0])).replace("\n", " "), text)
