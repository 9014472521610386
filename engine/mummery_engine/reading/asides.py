"""Parts the words of a speech from the directions among them."""

import re

from mummery_engine.reading import labels
from mummery_engine.reading.passages import ASIDE_CLOSES, ASIDE_OPENS, Passage

_MARKED = rf"{ASIDE_OPENS}[^{ASIDE_CLOSES}]*+{ASIDE_CLOSES}"
_LITERAL = re.compile(rf"({_MARKED})([.,:;]?)")
# Printers leave the bracket open on a direction that ends a speech, as in "[Exit."
_BRACKETS = re.compile(
    rf"({_MARKED}|\[[^\[\]]*+\]?|\((?:[^()]++|\([^()]*+\))*+(?:\)|$))([?!]++|[.,:;](?!\.)|)"
)
_NO_DIRECTION = re.compile(
    rf"{labels.EXTENSION.pattern}|(?-i:(?:[LRC]\.? ?){{1,2}})|sic|edit|citation needed"
    r"|(?:inaudible|unintelligible|crosstalk)(?: [\d:.]++)?",
    re.IGNORECASE,
)
_CUE_DASH = re.compile(r"^ *(?:--|—) +")
_GLOSS = re.compile(r"[^\"“]*+[\"“]|(?:\w+ly |(?:to|at) [A-Z]|\w+ing )")
LONGEST_PARENTHETICAL = 80
_OPENING = re.compile(
    rf"(\s*+)[\[(]([^\W\d][^\[\]()\n:]{{3,{LONGEST_PARENTHETICAL - 1}}}+)"
    r"(?<![ ,])[\])][.:]?+(?=\s+\w)"
)


def has_brackets(text: str) -> bool:
    """Say whether a speech might hold a direction."""
    return "[" in text or "(" in text or "]" in text or ASIDE_OPENS in text


class Asides:
    """Finds the directions in the speeches of one work."""

    def __init__(self, passages: list[Passage], *, literal: bool) -> None:
        self._literal = literal
        openings = "".join([passage.text.lstrip()[:1] for passage in passages[:2000]])
        # Where directions come in square brackets alone, round ones are spoken.
        self._round_is_spoken = openings.count("[") > 10 * openings.count("(") + 10

    def split_simple(self, text: str) -> tuple[str, str] | None:
        """Return the parenthetical and the words of a speech that has nothing else, as most do."""
        opening = None if self._literal else _OPENING.match(text)
        if not opening or has_brackets(words := text[opening.end() :]):
            return None
        manner = "" if _NO_DIRECTION.fullmatch(opening[2]) else " ".join(opening[2].split())
        return manner, opening[1] + words

    def split(self, passage: Passage) -> tuple[str, list[Passage], list[Passage]]:
        """Return the spoken words on their own rows, the directions ahead of them, and the rest."""
        first, *rest = (_LITERAL if self._literal else _BRACKETS).split(passage.text)
        kept, row = [first], passage.row + first.count("\n")
        leading: list[Passage] = []
        inner: list[Passage] = []
        before, last_words = first.rstrip()[-1:], 0
        for bracket, mark, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            inside = bracket[1:-1] if bracket[-1] in f"]){ASIDE_CLOSES}" else bracket[1:]
            if bracket[0] == "(" and before and self._is_spoken(bracket, before):
                kept.append("")
                after = bracket + mark + after
            else:
                if mark and (before.isalnum() or (before and mark[0] in "?!")):
                    kept[last_words], before = _with_mark(kept[last_words], mark), mark[-1]
                kept.append(" " + "\n" * bracket.count("\n"))
                if not self._is_dropped(inside):
                    (inner if before else leading).append(Passage("direction", row, inside))
                row += bracket.count("\n")
            kept.append(after if before else _CUE_DASH.sub("", after))
            if end := after.rstrip()[-1:]:
                before, last_words = end, len(kept) - 1
            row += after.count("\n")
        words = "".join(kept)
        return words if self._literal else words.replace("]", ""), leading, inner

    def _is_dropped(self, inside: str) -> bool:
        if not inside or inside.isspace():
            return True
        return not self._literal and bool(
            _NO_DIRECTION.fullmatch(inside) or labels.NOTE.match(inside)
        )

    def _is_spoken(self, bracket: str, before: str) -> bool:
        """Say whether words in round brackets, after the character `before`, are said aloud."""
        if bracket[-1] != ")":
            return not bracket[1:2].isalpha()
        if before in ".?!" and bracket[1].isupper() and not self._round_is_spoken:
            return False
        if _GLOSS.match(bracket, 1):
            return False
        return bool(labels.PERSONAL.search(bracket)) or (
            self._round_is_spoken and before not in ".?!"
        )


def _with_mark(text: str, mark: str) -> str:
    """Put the punctuation that follows a direction on the word before it."""
    words = text.rstrip()
    return words + mark + text[len(words) :]
