"""Works out how a text names its speakers, from the text itself."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from mummery_engine.reading import labels

Case = Literal["upper", "title", "lower", "mixed"]

_TITLES = (
    "mrs?|ms|dr|st|mme|mlle|messrs|mons|capt|col|gen|lt|lieut|sgt|maj|cmdr|cdr|cpl|pvt|adm|prof"
    "|rev|fr|sr|hon|det|insp|supt|sen|gov|no(?=\\. \\d)"
)
_WORD = rf"(?:(?i:{_TITLES})\. ?(?=\w))?+[\w#]{{1,30}}+(?:['’\-/]\w{{1,30}}+){{0,3}}+['’]?+"
_DOTTED_NAME = rf"(?P<name>(?:(?![AQI])[^\W_]\. ?(?=\w))?{_WORD}(?:,? (?:& )?{_WORD}){{0,5}}+)"
_ASIDE = r"(?: *+(?:\((?:[^()\n]|\n(?!\n)){0,900}+\)|\[(?:[^\[\]\n]|\n(?!\n)){0,900}+\]))"
_NAME = r"(?P<name>[\w#\"“?][^\n:：(\[%s]{0,47}%s)"

STYLES = {
    "colon": re.compile(
        _NAME % ("", "+") + rf"(?P<aside>{_ASIDE}{{0,3}}+) *+[:：](?!//|(?<=\d:)\d)"
    ),
    "stop": re.compile(
        rf"{_DOTTED_NAME}(?:(?P<aside>{_ASIDE}{{1,3}}+)[.:,]?|\.(?![.\w])(?:--|—)?)"
    ),
    "dash": re.compile(
        _NAME % ("–—", "?") + rf"(?P<aside>{_ASIDE}{{0,3}}+)(?: ?(?:[–—]|--+)| -(?=\s))"
    ),
    "break": re.compile(_NAME % ("!?", "+") + rf"(?<![.,;])(?P<aside>{_ASIDE}{{0,3}}+) *+(?=\n)"),
}
"""The ways a cue can end. Each matches at the start of a line, as `name` and `aside`."""

_SAMPLE = 1500
_PARTICLES = re.compile(r"\b(?:and|of|the|in|on|at|to|de|la|le|du|von|van|der|und|et|и)\b|\bMa?c")
_NOT_A_NAME = re.compile(
    r"(?:mrs?|ms|dr|note|n\.? ?b|p\.? ?s|song|air|music|pause|silence|later|night|evening|morning"
    r"|flourish|alarums?|thunder|blackout|(?:a |long |short )+(?:pause|silence)|location|super"
    r"|sfx|subtitle|caption|at rise|https?|see|categor(?:y|ies)|yes|no|oh|ah|well|\d[\d .]*)$"
    r"|(?:he|she|it|they|we|i|you|(?:chapter|part|book|episode|season|page|act|scene)(?= )) "
    r"|(?:close|angle|cut|pan|zoom|back)(?: up| in)? (?:on|to)\b|.*[;!…]|.*\w\w\?|.*\w{6}\. ",
    re.IGNORECASE,
)
_LABELS = (labels.HEADING, labels.TRANSITION, labels.ENTRANCE, labels.CAST_LIST, labels.APPARATUS)


class Convention:
    """The way one text cues its speeches, and the names seen to recur in it."""

    def __init__(self, style: str, names: Counter[str]) -> None:
        self.style = style
        self.pattern = STYLES[style]
        self._regulars = {name.upper() for name, count in names.items() if count > 1}
        self._cases = _usual_cases(names)
        self._verdicts: dict[str, bool] = {}

    @property
    def distinctive(self) -> bool:
        """Whether a cue is too unlike prose to be there by chance."""
        return self.style == "colon" or self._cases == {"upper"}

    def match(self, text: str, position: int) -> re.Match[str] | None:
        """Return the cue that stands at a position, if one does."""
        cue = self.pattern.match(text, position)
        if cue is None:
            return None
        verdict = self._verdicts.get(name := cue["name"])
        if verdict is None:
            verdict = self._verdicts[name] = self._admits(name.strip())
        return cue if verdict else None

    def match_slip(self, text: str, position: int) -> re.Match[str] | None:
        """Return the cue of a regular speaker that ends in the wrong mark, or in none."""
        for style in ("colon", "stop", "break"):
            cue = STYLES[style].match(text, position)
            if cue and self.knows(cue["name"]) and case_of(cue["name"]) in self._cases:
                return cue
        return None

    def knows(self, name: str) -> bool:
        """Say whether a name is that of a regular speaker."""
        return name.strip().upper() in self._regulars

    def _admits(self, name: str) -> bool:
        if not could_be_name(name):
            return False
        if self.knows(name):
            return self.style in ("colon", "dash") or case_of(name) in self._cases | {"upper"}
        if self.style != "colon":
            return case_of(name) in self._cases and (name.isupper() or name.count(" ") < 4)
        first, *rest = name.split()
        if case_of(name) in ("upper", "title"):
            return True
        # "Old woman:" is a cue, but "Orla reads the sign:" is a direction.
        is_sentence = len(rest) > 3 or (self.knows(first) and "and" not in rest)
        return (
            not is_sentence
            and self._cases != {"upper"}
            and (name[0].isupper() or "lower" in self._cases)
        )


def find_convention(text: str, starts: list[int]) -> Convention | None:
    """Return the convention that explains most of the lines at `starts`, or None if none does."""
    # Taken in runs, since a fixed stride could fall in step with the text's own rhythm.
    stride = max(10, len(starts) * 10 // _SAMPLE)
    sample = [
        start for first in range(0, len(starts), stride) for start in starts[first : first + 10]
    ]
    found = {style: _names(pattern, text, sample) for style, pattern in STYLES.items()}
    style = max(found, key=lambda style: _weight(found[style], style))
    return Convention(style, found[style]) if found[style] else None


def could_be_name(name: str) -> bool:
    """Say whether words could name a speaker, as `INT.`, `CUT TO` and `Mr.` can't."""
    if not name or name.count(" ") > 6 or _NOT_A_NAME.match(name):
        return False
    if (heading := labels.HEADING.match(name)) and heading["part"]:
        return True  # a Prologue may speak
    return not any(label.match(name) for label in _LABELS) and not labels.CREDIT.match(f"{name}:")


def case_of(name: str) -> Case:
    """Return the way a name is capitalised, passing over words such as `and` and `von`."""
    if name.islower():
        return "lower"
    name = _PARTICLES.sub("", name)
    if name.isupper():
        return "upper"
    return "mixed" if any(word[0].islower() for word in name.split()) else "title"


def _names(pattern: re.Pattern[str], text: str, starts: Iterable[int]) -> Counter[str]:
    cues = (pattern.match(text, start) for start in starts)
    names = Counter(cue["name"].strip() for cue in cues if cue)
    return Counter({name: count for name, count in names.items() if could_be_name(name)})


def _weight(names: Counter[str], style: str) -> float:
    """Weigh a style's evidence. A name seen once counts for little, unless it is in capitals."""
    once = 0.6 if style == "colon" else 0.1
    return sum(count if count > 1 else once + 0.3 * name.isupper() for name, count in names.items())


def _usual_cases(names: Counter[str]) -> set[Case]:
    recurring = {name: count for name, count in names.items() if count > 1}
    cases = Counter[Case]()
    for name, count in (recurring or names).items():
        cases[case_of(name)] += count
    return {case for case, count in cases.items() if count * 8 > cases.total()}
