"""Reads SRT, WebVTT and ASS subtitles into speeches.

The subtitle libraries drop WebVTT's voices and the line that each caption came from.
"""

import re
from collections import Counter
from collections.abc import Iterator
from html import unescape

from msgspec import Struct

from mummery_engine.reading import labels
from mummery_engine.reading.cues import STYLES, case_of, could_be_name
from mummery_engine.reading.decoding import clean_line
from mummery_engine.reading.names import join_runs
from mummery_engine.reading.passages import Manuscript, Passage, Reading

TIMING = re.compile(r"^ *+(?:\d+:)?\d+:\d+(?:[.,:]\d+)? *+-+> *+\d", re.MULTILINE)

_LONGEST_SOUND = 200  # characters
_UNNAMED = ("VOICE 1", "VOICE 2")
_VOICE = re.compile(r"<v(?:\.[^ <>]*+)? ++([^<>]++)>")
_NEXT_VOICE = re.compile(r"(?=<v[ .])|(?<=[.?!]) (?=- ?[A-ZА-Я])")
_TAG = re.compile(r"</?[a-zA-Z\d][^<>]*+>|\{[^{}]*+\}|[♪♫]|\\h")
_DASH = re.compile(r"(?:[-–—‐](?!-)|>>+) *+")
_SOUND = re.compile(r"(?:\[[^\[\]]*+\]|\([^()]*+\)| )++")
_BRACKETED_NAME = re.compile(r"\[(?P<name>[A-ZА-Я][\w.'’ ]{0,30}+)\](?P<aside>):? (?=[^\[(])")
_MENTION = re.compile(r" (?<=[a-z,] )([A-Z][a-z]++)(?![\w ]{0,30}+[\])])")  # outside brackets
_ADVERT = re.compile(
    r"(?:subtitle|sync|caption|subs\b)[\w &,]{0,30} by\b|opensubtitles|addic7ed", re.IGNORECASE
)
_OPENER = re.compile(r"(?:The|Th(?:is|at|ey)|Wh\w+|How|You|We|He|She|It|Every\w+|No|Yes|Oh|So)\b")
_ASS_FIELDS = "layer,start,end,style,name,marginl,marginr,marginv,effect,text"
_ASS_BREAK = re.compile(r"\\[Nn]")


class _Utterance(Struct, gc=False):
    """A line of a caption."""

    row: int
    text: str
    speaker: str
    opens_caption: bool
    has_dash: bool = False


def read_timed(text: str) -> Reading:
    """Return the speeches in SRT or WebVTT."""
    is_vtt = text.lstrip().startswith("WEBVTT")
    return _reading("WebVTT" if is_vtt else "SRT", _with_name_lines(list(_timed_lines(text))))


def read_ass(text: str) -> Reading:
    """Return the speeches in ASS or SSA."""
    return _reading("ASS", list(_ass_lines(text)))


def _timed_lines(text: str) -> Iterator[_Utterance]:
    lines = [*map(str.strip, text.split("\n")), ""]
    is_caption = opens = False
    for row, line in enumerate(lines):
        if ">" in line and TIMING.match(line):
            is_caption = opens = True
        elif not line:
            is_caption = opens
        elif is_caption and not (line.isdigit() and TIMING.match(lines[row + 1])):
            for part in _NEXT_VOICE.split(line) if "<v" in line or line[0] == "-" else [line]:
                voice = _VOICE.search(part) if "<v" in part else None
                yield _Utterance(row, part, _plain(voice[1]) if voice else "", opens)
            opens = False


def _with_name_lines(utterances: list[_Utterance]) -> list[_Utterance]:
    """Take the first line of each caption for a name, if nearly all are names that recur."""
    firsts = [each for each in utterances if each.opens_caption]
    seen = Counter([first.text for first in firsts if first.text[-1:].isalnum()])
    names = {name for name, count in seen.items() if count > 1 and could_be_name(name)}
    if sum(seen[name] for name in names) > len(firsts) * 0.8 and len(utterances) >= len(firsts) * 2:
        for first in firsts:
            first.speaker, first.text = first.text, ""
    return utterances


def _ass_lines(text: str) -> Iterator[_Utterance]:
    fields = _ASS_FIELDS.split(",")
    for row, line in enumerate(text.split("\n")):
        key, _, rest = line.strip().partition(":")
        if key == "Format" and rest.lower().endswith("text"):
            fields = rest.lower().replace(" ", "").replace("actor", "name").split(",")
        elif key == "Dialogue" and "\\p1" not in rest:  # \p1 starts a drawing
            event = dict(zip(fields, rest.split(",", len(fields) - 1), strict=False))
            speaker = event.get("name", "").strip()
            for index, part in enumerate(_ASS_BREAK.split(event.get("text", ""))):
                yield _Utterance(row, part, "" if index else speaker, not index)


def _plain(text: str) -> str:
    text = _TAG.sub(lambda tag: " " * (tag[0] == "\\h"), text)
    return (clean_line(unescape(text)).replace("\n", " ") if "&" in text else text).strip()


def _reading(format: str, utterances: list[_Utterance]) -> Reading:
    reading = Reading(format, [])
    is_tagged = any(utterance.speaker for utterance in utterances)
    mentioned = set(_MENTION.findall("\n".join([each.text for each in utterances])))
    tidied = (_tidied(utterance, mentioned) for utterance in utterances)
    kept = [utterance for utterance in tidied if utterance.text or utterance.speaker]
    spoken = [each for each in kept if not ("by" in each.text and _ADVERT.search(each.text))]
    reading.left_out["credits"] = len(kept) - len(spoken)
    named = sum(bool(utterance.speaker) for utterance in spoken)
    captions = sum(utterance.opens_caption for utterance in spoken)
    passages = list(_passages(spoken, names_last=is_tagged or named * 4 > captions))
    if any(passage.cue in _UNNAMED for passage in passages):
        reading.notes.append(
            "These subtitles don't say who speaks, so unnamed lines alternate between "
            f"{' and '.join(_UNNAMED)}."
        )
    join_runs(passages)
    reading.manuscripts.append(Manuscript("", passages))
    return reading


def _tidied(utterance: _Utterance, mentioned: set[str]) -> _Utterance:
    """Take the tags, the dash and the speaker's name off the front of a line."""
    text = _plain(utterance.text)
    if dash := _DASH.match(text):
        utterance.has_dash, text = True, text[dash.end() :]
    cue = STYLES["colon"].match(text) if ":" in text else None
    if not utterance.speaker and (cue := cue or _BRACKETED_NAME.match(text)):
        name = cue["name"].strip()
        is_short = case_of(name) != "mixed" and name.count(" ") < (1 if name.islower() else 4)
        may_open = utterance.opens_caption or utterance.has_dash or not name.islower()
        is_sound = cue.re is _BRACKETED_NAME and _is_sound(name, mentioned)
        if is_short and may_open and not is_sound and could_be_name(name):
            utterance.speaker, text = name, cue["aside"] + text[cue.end() :]
    utterance.text = text
    return utterance


def _is_sound(words: str, mentioned: set[str]) -> bool:
    """Tell `[Sighs]` from `[James]`, whom somebody mentions."""
    last = words.split()[-1].title()
    return last.endswith(("s", "ing")) and last not in mentioned


def _passages(utterances: list[_Utterance], *, names_last: bool) -> Iterator[Passage]:
    """Yield speeches. If `names_last`, a speaker holds the floor until another is named."""
    speaker, said, unnamed, follows_sound = "", "", 0, False
    for utterance in _with_brackets_closed(utterances):
        row, text = utterance.row, utterance.text
        is_sound = text[:1] in ("[", "(") and _SOUND.fullmatch(text.replace("\n", " "))
        if utterance.speaker:
            is_same = utterance.speaker == speaker and not (
                follows_sound or _starts_anew(said, text)
            )
            speaker = utterance.speaker
            yield Passage("more", row, text) if is_same else Passage("speech", row, text, speaker)
        elif utterance.opens_caption and text[0] in "[(IE" and labels.heading_kind(text) == "slug":
            yield Passage("heading", row, text)
        elif is_sound and utterance.opens_caption:
            yield Passage("direction", row, text)
            follows_sound = True
            continue
        elif not speaker or _changes_speaker(utterance, said, names_last=names_last):
            speaker, unnamed = _UNNAMED[unnamed], 1 - unnamed
            yield Passage("speech", row, text, speaker)
        else:
            yield Passage("more", row, text.lstrip(".… ") if said.endswith(("...", "…")) else text)
        said, follows_sound = text, False


def _with_brackets_closed(utterances: list[_Utterance]) -> Iterator[_Utterance]:
    """Join the two lines of a direction that is broken across them."""
    held = None
    for utterance in utterances:
        if held and not utterance.opens_caption:
            held.text += " " + "\n" * (utterance.row - held.row) + utterance.text
            utterance, held = held, None
        elif held:
            yield held
            held = None
        text = utterance.text
        if labels.is_open(text) and "\n" not in text and len(text) < _LONGEST_SOUND:
            held = utterance
        else:
            yield utterance
    if held:
        yield held


def _changes_speaker(utterance: _Utterance, said: str, *, names_last: bool) -> bool:
    if utterance.has_dash:
        return not (names_last and utterance.text[0].islower())
    return utterance.opens_caption and not names_last and _starts_anew(said, utterance.text)


def _starts_anew(said: str, text: str) -> bool:
    """Say whether a caption starts a sentence, and does not finish the one before."""
    if text[:1].islower() or text.startswith(("...", "…")):
        return said.endswith((".", "?", "!")) and not said.endswith("...") and text[0].islower()
    return labels.ends_sentence(said) or (said[-1:].isalnum() and bool(_OPENER.match(text)))
