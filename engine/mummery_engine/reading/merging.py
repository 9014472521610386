"""Finds the names that stand for one character: short and long, abbreviated or misprinted."""

import re
from collections import Counter, defaultdict
from difflib import get_close_matches
from functools import cached_property
from itertools import pairwise

from mummery_engine.reading.passages import Manuscript

ROLES = frozenset(
    re.findall(
        r"\w+",
        "MAN WOMAN BOY GIRL CHILD VOICE LADY LORD SIR KING QUEEN PRINCE PRINCESS DUKE MOTHER"
        " FATHER SERVANT SOLDIER GUARD OFFICER CAPTAIN DOCTOR NURSE GENTLEMAN CITIZEN MESSENGER"
        " GUEST FRIAR ROBOT COMPUTER POLICE AGENT SENTINEL MAID WAITER DRIVER COP MOM DAD GUY KID"
        " ALL BOTH MEN WOMEN GENTLEMEN LADIES CHILDREN PEOPLE CROWD ANOTHER OTHERS",
    )
)
"""Names that many different characters go by."""

_ANOTHER_PERSON = re.compile(
    r"\d|[,&/#]|['’]S\b|\b(?:AND|OF|MRS|MISS|MS|MME|MADAME?|FRAU|LADY|YOUNG|OLD|LITTLE|BABY|EVIL"
    r"|FAKE|FUTURE|OTHER|ANOTHER|JR|SR|JUNIOR|SENIOR|FIRST|SECOND|THIRD|FOURTH|FIFTH|ONE|TWO"
    r"|THREE|FOUR|[IVX]+|[A-Z]|GHOST|CLONE|DOUBLE|UND|ET|И|SOLDIER|GUARD|SENTINEL|MAN|WOMAN)\b"
)
_VOICE = re.compile(r"(?:THE )?VOICE OF (.+)|(.+)'S? VOICE")
_LEADS = 30
_FEWEST_FOR_A_LEAD = 20  # speeches
_MOST_MISPRINTS = 3  # speeches under one misprinted name
_MOST_SUSPECTS = 300  # rare names to compare with the leads
_LIKENESS = 0.8
_SHORTEST_MISPRINT = 6  # letters: a shorter word that is nearly a name is often another name
_STEM = 3  # letters in the shortest abbreviation
_LONGEST_ABBREVIATION = 6
_MOST_WORDS = 5  # in a name that may have a short form


def spelling_key(name: str) -> str:
    """Return what `MRS. HALL` shares with `MRS HALL`, and `THE COOK` with `COOK`."""
    return " ".join(name.replace(".", " ").split()).removeprefix("THE ")


class Company:
    """The speakers of a play or a series. `order` names the speaker of each speech."""

    def __init__(self, order: list[str], manuscripts: list[Manuscript]) -> None:
        self._counts = Counter(order)
        self._exchanges = set(pairwise(order))
        self._manuscripts = manuscripts

    def renamings(self) -> dict[str, str]:
        """Map each name to the one that the same character mostly goes by."""
        found = self._misprints() | self._short_and_long() | self._voices() | self._abbreviations()
        return {old: found.get(new, new) for old, new in found.items()}

    def _are_two(self, name: str, other: str) -> bool:
        """Two who answer each other are two people."""
        return (name, other) in self._exchanges or (other, name) in self._exchanges

    def _short_and_long(self) -> dict[str, str]:
        spellings: dict[str, str] = {}
        for name, _ in self._counts.most_common():
            spellings.setdefault(spelling_key(name), name)
        longer = _longer_names(list(spellings))
        for short in [key for key in spellings if len(longer[key]) == 1]:
            long, extra = longer[short][0]
            pair = spellings[long], spellings[short]
            if not (
                _ANOTHER_PERSON.search(extra) or self._are_two(*pair) or self._is_shared(pair[1])
            ):
                spellings[long] = spellings[short] = max(pair, key=self._counts.__getitem__)
        usual = {name: spellings[spelling_key(name)] for name in self._counts}
        return {old: new for old, new in usual.items() if old != new}

    def _is_shared(self, name: str) -> bool:
        """Say whether a short name is a role, or belongs to two entries of the cast list."""
        last = name.rpartition(" ")[2]
        if name.startswith(("A ", "AN ", "THE ")) or name in ROLES or last[:-1] in ROLES:
            return True
        return self._cast_list_words[name] > 1

    def _voices(self) -> dict[str, str]:
        voices = {name: _VOICE.fullmatch(name) for name in self._counts}
        owners = {name: voice[1] or voice[2] for name, voice in voices.items() if voice}
        return {name: owner for name, owner in owners.items() if owner in self._counts}

    def _misprints(self) -> dict[str, str]:
        """Map a rare name that nothing else mentions to the lead whose name it nearly is."""
        busiest = self._counts.most_common(_LEADS)
        leads = [name for name, count in busiest if count >= _FEWEST_FOR_A_LEAD]
        rare = [name for name, count in self._counts.items() if count <= _MOST_MISPRINTS]
        found: dict[str, str] = {}
        for name in rare[:_MOST_SUSPECTS]:
            alike = [
                lead for lead in leads if lead[0] == name[0] and abs(len(lead) - len(name)) < 2
            ]
            for lead in get_close_matches(name, alike, n=1, cutoff=_LIKENESS):
                if not self._are_two(name, lead) and self._is_misprint(name, lead):
                    found[name] = lead
        return found

    def _is_misprint(self, name: str, lead: str) -> bool:
        words = set(re.findall(r"\w+", name)) - set(re.findall(r"\w+", lead))
        if len(words) != 1 or name[:-1] == lead or _ANOTHER_PERSON.search(word := words.pop()):
            return False
        is_word = word in ROLES or len(word) < _SHORTEST_MISPRINT or word in self._cast_list_words
        return not is_word and word not in self._text and word.title() not in self._text

    def _abbreviations(self) -> dict[str, str]:
        """Map abbreviated cues, such as `Glou.`, to the names that the entrances spell out."""
        lengths = range(_STEM, _LONGEST_ABBREVIATION + 1)
        short = [name for name in self._counts if len(name) in lengths and name.isalpha()]
        by_start = defaultdict(list)
        for word in sorted(self._entering() - set(self._counts)):
            by_start[word[:_STEM]].append(word)
        found: dict[str, str] = {}
        # Longest first, so that once Corn. has taken Cornwall, Cor. can only be Cordelia.
        for name in sorted(short, key=lambda name: (-len(name), name)):
            fitting = _spelled_out(name, by_start[name[:_STEM]])
            if len(fitting) > 1:
                fitting = [word for word in fitting if word not in found.values()]
            if len(fitting) == 1:
                found[name] = fitting[0]
        speeches = sum(self._counts[name] for name in found)
        is_convention = len(found) > 2 and speeches * 4 > self._counts.total()
        return found if is_convention else {}

    def _entering(self) -> set[str]:
        entrances = [
            passage.text
            for work in self._manuscripts
            for passage in work.passages
            if passage.kind == "direction" and "nter " in passage.text
        ]
        words = set(re.findall(r"\b[A-Z]\w\w+", " ".join(entrances)))
        return set(map(str.upper, words)) - {"ENTER"}

    @cached_property
    def _text(self) -> str:
        return " ".join([passage.text for work in self._manuscripts for passage in work.passages])

    @cached_property
    def _cast_list_words(self) -> Counter[str]:
        """How often each word is in a cast list, in the one that has it most."""
        words = Counter[str]()
        for work in self._manuscripts:
            words |= Counter(re.findall(r"\w+(?:['’]S)?", work.cast_list.upper()))
        return words


def _longer_names(names: list[str]) -> dict[str, list[tuple[str, str]]]:
    """Map each start or end of a name to the names that have it, each with its other words."""
    longer = defaultdict(list)
    for name in names:
        words = name.split(" ")
        if len(words) > _MOST_WORDS or _VOICE.fullmatch(name):
            continue
        for cut in range(1, len(words)):
            start, end = " ".join(words[:cut]), " ".join(words[cut:])
            longer[start].append((name, end))
            longer[end].append((name, start))
    return longer


def _spelled_out(name: str, words: list[str]) -> list[str]:
    """Return the words that start with a name, or failing that, with all but its last letter."""
    words = [word for word in words if word != f"{name}S"]
    return [word for word in words if word.startswith(name)] or [
        word for word in words if word.startswith(name[:-1]) and len(word) > len(name) + 1
    ]
