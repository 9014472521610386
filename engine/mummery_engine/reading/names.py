"""Gives each character one name, in capitals, however the cues spell it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise
from os.path import commonprefix

from mummery_engine.reading.passages import Manuscript

_EXTENSION = (
    r"(?:v\.? ?o\.?|o\.? ?[sc]\.?|cont(?:['’]?d|inued|inuing)?\.?|more|voice.?over|off.?screen)"
)
EXTENSION = re.compile(rf" *{_EXTENSION}(?:[ ,/;]+{_EXTENSION})* *", re.IGNORECASE)
"""What screenplays add to a cue that is neither name nor manner."""

_TRAILING = re.compile(r" (?:V\.O|O\.[SC]|CONT['’]D)\.?$")
_ROLES = frozenset(
    """MAN WOMAN BOY GIRL CHILD VOICE LADY LORD SIR KING QUEEN PRINCE PRINCESS DUKE MOTHER FATHER
    SERVANT SOLDIER GUARD OFFICER CAPTAIN DOCTOR NURSE GENTLEMAN CITIZEN MESSENGER GUEST FRIAR
    ROBOT COMPUTER POLICE AGENT ALL BOTH""".split()
)
_ANOTHER_PERSON = re.compile(
    r"\d|[,&/#]|['’]S\b|\b(?:AND|OF|MRS|MISS|MS|MME|MADAME?|FRAU|LADY|YOUNG|OLD|LITTLE|BABY|EVIL"
    r"|FAKE|FUTURE|OTHER|ANOTHER|JR|SR|JUNIOR|SENIOR|FIRST|SECOND|THIRD|FOURTH|FIFTH|ONE|TWO"
    r"|THREE|FOUR|[IVX]+|[A-Z]|GHOST|CLONE|DOUBLE)\b"
)


def tidy_name(cue: str) -> str:
    """Return a cue as a name in capitals."""
    name = _TRAILING.sub("", " ".join(cue.upper().split())).rstrip(":").replace("’", "'")
    return name if re.search(r"\b\w\.\w\.$", name) else name.rstrip(". ") or name


def name_speakers(
    manuscripts: list[Manuscript], aliases: Mapping[str, str]
) -> tuple[list[dict[str, str]], dict[str, str]]:
    """Return the speaker for each cue of each work, and the names that were taken for others.

    `aliases` come first: a name on either side of one is never merged by guesswork.
    """
    chosen = {tidy_name(other): tidy_name(name) for other, name in aliases.items()}
    turns = [[passage.cue for passage in work.passages if passage.cue] for work in manuscripts]
    speakers = [{cue: tidy_name(cue) for cue in dict.fromkeys(cues)} for cues in turns]
    merged: dict[str, str] = {}
    for company in _companies(turns, speakers):
        order = [speakers[work][cue] for work in company for cue in turns[work]]
        renamed = _merges(order) | _expansions(order, [manuscripts[work] for work in company])
        renamed = {old: new for old, new in renamed.items() if old not in chosen}
        merged |= {old: new for old, new in renamed.items() if _key(old) != _key(new)}
        for work in company:
            for cue, name in speakers[work].items():
                name = name if name in chosen.values() else renamed.get(name, name)
                speakers[work][cue] = chosen.get(name, name)
    return speakers, {old: new for old, new in merged.items() if old not in chosen.values()}


def _companies(turns: list[list[str]], speakers: list[dict[str, str]]) -> list[list[int]]:
    """Group the works that share leading characters, as the episodes of a series do."""
    companies: list[list[int]] = []
    homes: dict[str, int] = {}
    for work, cues in enumerate(turns):
        leads = {speakers[work][cue] for cue, _ in Counter(cues).most_common(5)} - _ROLES
        shared = Counter(homes[lead] for lead in sorted(leads) if lead in homes).most_common(1)
        if not shared or shared[0][1] * 3 < len(leads):
            shared = [(len(companies), 0)]
            companies.append([])
        companies[shared[0][0]].append(work)
        homes |= dict.fromkeys(leads, shared[0][0])
    return companies


def _key(name: str) -> str:
    return " ".join(name.replace(".", " ").split()).removeprefix("THE ")


def _merges(order: list[str]) -> dict[str, str]:
    """Map the spellings of one name, and its short and long forms, to the one used most."""
    counts = Counter(order)
    spellings: dict[str, str] = {}
    for name, _ in counts.most_common():
        spellings.setdefault(_key(name), name)
    longer = defaultdict(list)
    for key in spellings:
        words = key.split(" ")
        for cut in range(1, len(words)):
            start, end = " ".join(words[:cut]), " ".join(words[cut:])
            longer[start].append((key, end))
            longer[end].append((key, start))
    exchanges = set(pairwise(order))
    for short in [key for key in spellings if len(longer[key]) == 1 and key not in _ROLES]:
        long, extra = longer[short][0]
        pair = spellings[long], spellings[short]
        # Two who answer each other are two people.
        if not _ANOTHER_PERSON.search(extra) and exchanges.isdisjoint([pair, pair[::-1]]):
            spellings[long] = spellings[short] = max(pair, key=counts.__getitem__)
    return {name: spellings[_key(name)] for name in counts if spellings[_key(name)] != name}


def _expansions(order: list[str], manuscripts: Iterable[Manuscript]) -> dict[str, str]:
    """Map abbreviated cues, such as `Glou.`, to the names that the entrances spell out."""
    cast = set(order)
    entrances = [
        passage.text
        for work in manuscripts
        for passage in work.passages
        if passage.kind == "direction" and "nter " in passage.text
    ]
    entering = {word.upper() for word in re.findall(r"\b[A-Z]\w\w+", " ".join(entrances))}
    entering -= cast | {"ENTER"}
    by_start = defaultdict(list)
    for word in sorted(entering):
        by_start[word[:3]].append(word)
    found: dict[str, str] = {}
    short = (name for name in cast if 3 <= len(name) <= 6 and name.isalpha())
    # Longest first, so that once Corn. has taken Cornwall, Cor. can only be Cordelia.
    for name in sorted(short, key=lambda name: (-len(name), name)):
        words = [word for word in by_start[name[:3]] if word != f"{name}S"]
        fitting = [word for word in words if word.startswith(name)] or [
            word
            for word in words
            if len(commonprefix([word, name])) == len(name) - 1 < len(word) - 2
        ]
        if len(fitting) > 1:
            fitting = [word for word in fitting if word not in found.values()]
        if len(fitting) == 1:
            found[name] = fitting[0]
    is_abbreviated = sum(name in found for name in order) * 4 > len(order) and len(found) > 2
    return found if is_abbreviated else {}
