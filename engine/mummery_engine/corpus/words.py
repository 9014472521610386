"""How text divides. Tokens lie between spaces; each holds symbols, which are words and marks."""

import re

TITLES = (
    "mr mrs ms messrs dr prof rev fr sr jr st mt mme mlle capt cpt lt col gen sgt maj adm cmdr"
    " gov hon insp supt det pvt cpl int ext vs"
)
_TITLE = rf"(?i:{TITLES.replace(' ', '|')})\."
_WORD = r"[^\W_]+(?:['’][^\W_]+)*"

WORD = re.compile(_WORD)
SYMBOL = re.compile(rf"(?=\w{{2,6}}\.){_TITLE}|{_WORD}|-{{2,}}|\.{{2,}}|\S")
OPENING = "^^"
"""The symbol before every sentence. No text can spell it, because marks come one at a time."""

STOPS = frozenset(".!?")
DASHES = frozenset(("--", "---", "----", "—", "–"))
PAUSES = DASHES | {",", ";"}
_CLOSERS = "\"'”’»)]"
_ABBREVIATION = re.compile(rf"(?:^|[^\w'’])(?:{_TITLE}|(?:[^\W\d]\.){{2,}}|[A-HJ-Z]\.)$")
_PAIRS = ("()", "[]", "{}", "«»")
_LONE_QUOTE = re.compile(r"(?<![\w.,!?])['‘](?=\w)(?!(?i:t\w{0,5}|em|cause|s|d)\b)")
_LONE_UNQUOTE = re.compile(r"(?<=[.,!?;-])['’](?!\w)")
_UNQUOTE_OR_ELISION = re.compile(r"(?<=\S)['’](?!\w)")


def folded(text: str) -> str:
    """Return text as it is compared: in lower case, with one kind of apostrophe."""
    return text.lower().replace("’", "'")


def symbols_of(text: str) -> list[str]:
    """Return the folded words and marks of a text."""
    return SYMBOL.findall(folded(text))


def with_openings(text: str) -> list[str]:
    """Return the symbols of a text as the corpus holds them, with an opening to each sentence."""
    marked = [OPENING]
    for symbol in symbols_of(text):
        marked += [OPENING, symbol] if marked[-1] in STOPS and symbol not in STOPS else [symbol]
    return marked


def words_of(text: str) -> list[str]:
    """Return the folded words of a text."""
    return WORD.findall(folded(text))


def may_end_sentence(token: str) -> bool:
    """Tell `gone.` and `gone?"` from `gone` and `Mr.`."""
    bare = token.rstrip(_CLOSERS)
    if bare.endswith("."):
        return not _ABBREVIATION.search(bare)
    return bare.endswith(("!", "?", "…", "。", "！", "？"))


def is_balanced(text: str) -> bool:
    """Whether every bracket and quotation that opens also closes, in that order."""
    if text.count('"') % 2 or not _nests(text, "“”"):
        return False
    opened = len(_LONE_QUOTE.findall(text))
    if not len(_LONE_UNQUOTE.findall(text)) <= opened <= len(_UNQUOTE_OR_ELISION.findall(text)):
        return False
    return all(_nests(text, pair) for pair in _PAIRS)


def _nests(text: str, pair: str) -> bool:
    if pair[0] not in text:
        return pair[1] not in text
    depth = 0
    for character in text:
        depth += (character == pair[0]) - (character == pair[1])
        if depth < 0:
            return False
    return depth == 0
