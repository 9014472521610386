"""Gives each character one name, in capitals, however the cues spell it."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from unicodedata import normalize

from mummery_engine.reading.merging import ROLES, Company, spelling_key
from mummery_engine.reading.passages import Manuscript, Passage

_TRAILING = re.compile(r" (?:V\.O|O\.[SC]|CONT['’]D)\.?$")
_INITIALS = re.compile(r"\. ?\w\.?$")


@lru_cache(maxsize=4096)
def tidy_name(cue: str) -> str:
    """Return a cue as a name in capitals."""
    capitals = " ".join(normalize("NFKC", cue).upper().split())
    name = _TRAILING.sub("", capitals).rstrip(":").replace("’", "'")
    bare = name.rstrip(". ") or name or cue
    return f"{bare}." if _INITIALS.search(bare) and bare[-1].isalpha() else bare


def join_runs(passages: list[Passage]) -> None:
    """Where a file names the speaker on every line of a speech, make each run one speech."""
    names = [passage.cue and tidy_name(passage.cue) for passage in passages]
    repeats = sum(name == last for last, name in pairwise(names) if name)
    if repeats * 6 < sum(map(bool, names)):
        return
    speaker = ""
    for passage, name in zip(passages, names, strict=True):
        if name and name == speaker:
            passage.kind, passage.cue = "more", ""
        elif name or passage.kind == "heading":
            speaker = name


def name_speakers(
    manuscripts: list[Manuscript], aliases: Mapping[str, str]
) -> tuple[list[dict[str, str]], dict[str, str]]:
    """Return the speaker for each cue of each work, and the names that were taken for others.

    `aliases` come first: a name on either side of one is never merged by guesswork.
    """
    chosen = {tidy_name(other): tidy_name(name) for other, name in aliases.items()}
    settled = {*chosen, *chosen.values()}
    turns = [[passage.cue for passage in work.passages if passage.cue] for work in manuscripts]
    speakers = [{cue: tidy_name(cue) for cue in dict.fromkeys(cues)} for cues in turns]
    merged: dict[str, str] = {}
    for works in _companies(turns, speakers):
        order = [speakers[work][cue] for work in works for cue in turns[work]]
        guesses = Company(order, [manuscripts[work] for work in works]).renamings()
        renamed = {old: new for old, new in guesses.items() if old not in settled}
        merged |= {
            old: new for old, new in renamed.items() if spelling_key(old) != spelling_key(new)
        }
        for work in works:
            for cue, name in speakers[work].items():
                name = renamed.get(name, name)
                speakers[work][cue] = chosen.get(name, name)
    return speakers, merged


def _companies(turns: list[list[str]], speakers: list[dict[str, str]]) -> list[list[int]]:
    """Group the works that share leading characters, as the episodes of a series do."""
    companies: list[list[int]] = []
    homes: dict[str, int] = {}
    for work, cues in enumerate(turns):
        leads = {speakers[work][cue] for cue, _ in Counter(cues).most_common(5)} - ROLES
        shared = Counter(homes[lead] for lead in sorted(leads) if lead in homes).most_common(1)
        home, in_common = shared[0] if shared else (0, 0)
        if not in_common or in_common * 3 < len(leads):
            home = len(companies)
            companies.append([])
        companies[home].append(work)
        homes |= dict.fromkeys(leads, home)
    return companies
