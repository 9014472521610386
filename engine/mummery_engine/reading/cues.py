"""Works out how a text names its speakers, from the text itself."""

import re
from collections import Counter
from functools import lru_cache
from typing import Literal

from mummery_engine.reading import labels

Case = Literal["upper", "title", "lower", "mixed"]
Style = Literal["colon", "stop", "dash", "break"]
Cue = re.Match[str]

TITLES = (
    "mrs?|ms|dr|st|mme|mlle|messrs|mons|capt|col|gen|lt|lieut|sgt|maj|cmdr|cdr|cpl|pvt|adm|prof"
    "|rev|fr|sr|hon|det|insp|supt|sen|gov|no(?=\\. \\d)"
)
_WORD = (
    rf"(?:(?=\w{{2,6}}+\.)(?i:{TITLES})\. ?(?=\w))?+"
    r"[\w#]{1,30}+(?:['’\-/]\w{1,30}+){0,3}+['’]?+"
)
_DOTTED_NAME = rf"(?P<name>(?:(?![AQI])[^\W_]\. ?(?=\w))?{_WORD}(?:,? (?:& )?{_WORD}){{0,5}}+)"
_ASIDE = r"(?:,? *+(?:\([^()]*+(?:\)|$)|\[[^\[\]]*+(?:\]|$)))"
_ASIDES = rf"(?P<aside>{_ASIDE}{{0,3}}+)"
_NAME = r"(?P<name>[\w#\"“?][^:：(\[%s]{0,47}%s)"
_CUE_DASH = r"(?:(?:--|—)(?![a-z])| ?[–—] |- )"
_BARE_WORD = r"[^\s:,(\[!?]{0,30}+"

STYLES: dict[Style, re.Pattern[str]] = {
    "colon": re.compile(_NAME % ("", "+") + rf"{_ASIDES} *+[:：](?!//|(?<=\d:)\d)"),
    "stop": re.compile(
        rf"{_DOTTED_NAME}(?:(?P<aside>{_ASIDE}{{1,3}}+)[.:,]?|\.(?![.\w]){_CUE_DASH}?)"
    ),
    "dash": re.compile(_NAME % ("–—", "?") + rf"{_ASIDES}(?: ?(?:[–—]|--+)| -(?= |$))"),
    "break": re.compile(
        rf"(?P<name>\w{_BARE_WORD}(?:,? (?=[\w#&]){_BARE_WORD}){{0,6}}+)"
        rf"(?<![.,;\-—])(?P<aside>{_ASIDE}{{0,3}})(?:$|  )"
    ),
}
"""The ways a cue can end. Each matches at the start of a line, as `name` and `aside`."""

_SAMPLE = 300  # lines
_RUN = 10  # lines of the sample that are taken together
_PARTICLES = re.compile(
    r"\b(?:and|of|the|in|on|at|to|de|la|le|du|von|van|der|und|et|и)\b"
    r"|\bMa?c|^(?:Mrs?|Dr|Miss|Sir|Lady|Lord|\d+(?:st|nd|rd|th))\.? (?=[A-Z]{2})"
)
_NOT_A_NAME = re.compile(
    r"(?:mrs?|ms|dr|note|n\.? ?b|p\.? ?s|song|air|music|pause|silence|later|night|evening|morning"
    r"|flourish|alarums?|thunder|blackout|(?:a |long |short )+(?:pause|silence)|location|super"
    r"|s?fx|lx|sound(?: effects?| cue)?|lights|lighting|props|disclaimer|a/n"
    r"|subtitle|caption|at rise|https?|see|categor(?:y|ies)|yes|no|oh|ah|well|\d[\d .]*)$"
    r"|(?:int|ext|инт|нат)\b"
    r"|(?:he|she|it|they|we|i|you|(?:chapter|part|book|episode|season|page|act|scene)(?= )) "
    r"|(?:close|angle|cut|pan|zoom|back)(?: up| in)? (?:on|to)\b|.*[;!…]|.*\w\w\?|.*\w{6}\. ",
    re.IGNORECASE,
)
_EXTRA = re.compile(
    r"(?=[A-Z])(?:\w+ ){0,3}?(?i:voices?|shouts|crowd|(?:wo)?man|boy|girl|lady|gentleman)"
    r"(?: (?:from|by|in|at|of) .+)?$"
)
_UNMARKED = re.compile(
    rf"{_DOTTED_NAME.replace('{0,5}+', '{0,2}?')}(?P<aside>),? +(?=[A-Z][a-z'’])"
)
_LABELS = (labels.HEADING, labels.TRANSITION, labels.ENTRANCE, labels.CAST_LIST, labels.APPARATUS)
_ALSO_CHARACTERS = ("AUTHOR", "WRITER", "PROLOGUE", "EPILOGUE")


class Convention:
    """The way one text cues its speeches, and the names that recur in it.

    It is `spaced` if most cues follow a blank line, `alone` if they have a line to themselves, and
    `apart` if a blank line also comes between them and their words.
    """

    def __init__(self, style: Style, lines: list[str], sample: list[int]) -> None:
        self.style = style
        self._pattern = STYLES[style]
        self.spaced, self.alone, self.apart = _layout(self._pattern, lines, sample)
        found = {
            row: cue
            for row, line in enumerate(lines)
            if line and not (self.spaced and lines[row - 1]) and (cue := self._pattern.match(line))
        }
        names = Counter([cue["name"] for cue in found.values()])
        recurring = {name: n for name, n in names.items() if n > 1 and could_be_name(name.strip())}
        self._regulars = {name.strip().upper() for name in recurring}
        self._seen = {name.strip().upper() for name in names}
        self._cases = _usual_cases(recurring, names)
        admitted = set(filter(self._admits, names))
        self.cues = {row: cue for row, cue in found.items() if cue["name"] in admitted}

    @property
    def distinctive(self) -> bool:
        """Whether a cue is too unlike prose to be there by chance."""
        return self.style == "colon" or self._cases == {"upper"}

    def match(self, line: str) -> Cue | None:
        """Return the cue that opens a line, if one does."""
        cue = self._pattern.match(line)
        return cue if cue and self._admits(cue["name"]) else None

    def match_slip(self, line: str) -> Cue | None:
        """Return the cue of a regular speaker that ends in the wrong mark, or in none."""
        for style, pattern in STYLES.items():
            cue = pattern.match(line)
            if cue and (self._is_dashed_cue(cue) if style == "dash" else self._is_regular(cue)):
                is_subject = style == "stop" and line[cue.end() :].lstrip()[:1].islower()
                return None if is_subject else cue
        cue = _UNMARKED.match(line) if self.style == "stop" and not self.alone else None
        if cue and self._is_regular(cue):
            is_surname = self.knows(line[cue.end() :].partition(" ")[0].strip(".,!?"))
            return cue if labels.PERSONAL.search(line) and not is_surname else None
        return None

    def knows(self, name: str) -> bool:
        """Say whether a name is that of a regular speaker."""
        return name.strip().upper() in self._regulars

    def _is_regular(self, cue: Cue) -> bool:
        return self.knows(cue["name"]) and case_of(cue["name"]) in self._cases

    def _is_dashed_cue(self, cue: Cue) -> bool:
        """Tell the cue `PEGEEN -- [rising]` from the words `Nora--do listen`."""
        is_directed = cue.string[cue.end() :].lstrip().startswith(("[", "("))
        is_likely = self.knows(cue["name"]) or (self.style == "stop" and is_directed)
        return is_likely and cue["name"].isupper() and self._admits(cue["name"])

    def _admits(self, name: str) -> bool:
        name = name.strip()
        case = case_of(name)
        if self.knows(name) and (
            self.style in ("colon", "dash") or case in {*self._cases, "upper"}
        ):
            return True
        if self.style == "colon":
            fits = case in ("upper", "title") or self._admits_phrase(name)
        elif case in self._cases:
            fits = case == "upper" or name.count(" ") < 4
        else:
            fits = "title" in self._cases and bool(_EXTRA.match(name))
        return fits and could_be_name(name)

    def _admits_phrase(self, name: str) -> bool:
        """Tell the cue `Old woman:` from the direction `Orla reads the sign:`."""
        first, *rest = name.split()
        if (
            len(rest) > 3
            or (rest and first.upper() in self._seen and "and" not in rest)
            or self._cases == {"upper"}
        ):
            return False
        return not name[0].islower() or "lower" in self._cases


def find_convention(lines: list[str]) -> Convention | None:
    """Return the convention that explains most lines, or None if none does.

    The lines are stripped, and the last is blank.
    """
    filled = [row for row, line in enumerate(lines) if line]
    # Taken in runs, since a fixed stride could fall in step with the text's own rhythm.
    stride = max(_RUN, len(filled) * _RUN // _SAMPLE)
    sample = [
        row for first in range(0, len(filled), stride) for row in filled[first : first + _RUN]
    ]
    weights: dict[Style, float] = {}
    for style in STYLES:
        weights[style] = _weight(style, [lines[row] for row in sample])
        if len(sample) > 100 and weights[style] * 4 > len(sample):
            break  # no other style will explain as much
    style = max(weights, key=weights.__getitem__)
    return Convention(style, lines, sample) if weights[style] else None


@lru_cache(maxsize=4096)
def could_be_name(name: str) -> bool:
    """Say whether words could name a speaker, as `INT.`, `CUT TO` and `Mr.` can't."""
    if len(name) == 1 and name.islower():
        return False  # an item in a list
    if name.upper() in _ALSO_CHARACTERS:
        return name.isupper() or not labels.CREDIT.match(f"{name}:")
    if not name or name.count(" ") > 6 or _NOT_A_NAME.match(name):
        return False
    return not any(label.match(name) for label in _LABELS) and not labels.CREDIT.match(f"{name}:")


def case_of(name: str) -> Case:
    """Return the way a name is capitalised, passing over words such as `and` and `von`."""
    if name.islower():
        return "lower"
    if name.isupper() or (name := _PARTICLES.sub("", name)).isupper():
        return "upper"
    return "mixed" if any(word[0].islower() for word in name.split()) else "title"


def _weight(style: Style, lines: list[str]) -> float:
    """Weigh a style's evidence. A name seen once counts for little, unless it is in capitals."""
    names = Counter([cue["name"].strip() for cue in map(STYLES[style].match, lines) if cue])
    once = 0.6 if style == "colon" else 0.1
    return sum(
        count if count > 1 else once + 0.3 * name.isupper()
        for name, count in names.items()
        if (count > 1 or name.count(" ") < 3) and could_be_name(name)
    )


def _layout(
    pattern: re.Pattern[str], lines: list[str], sample: list[int]
) -> tuple[bool, bool, bool]:
    """Say whether the cues are spaced, alone and apart."""
    cues = {row: cue for row in sample if (cue := pattern.match(lines[row]))}
    names = Counter(cue["name"] for cue in cues.values())
    rows = [row for row, cue in cues.items() if names[cue["name"]] > 1] or list(cues)
    alone = [row for row in rows if cues[row].end() == len(lines[row])]
    return (
        sum(not lines[row - 1] for row in rows) > len(rows) * 0.7,
        len(alone) > len(rows) * 0.4,
        sum(not lines[row + 1] for row in alone) > len(rows) * 0.4,
    )


def _usual_cases(recurring: dict[str, int], names: Counter[str]) -> set[Case]:
    cases = Counter[Case]()
    for name, count in (recurring or names).items():
        cases[case_of(name)] += count * could_be_name(name.strip())
    return {case for case, count in cases.items() if count * 8 > cases.total()}
