"""Decides whether text with neither cue nor brackets is a direction, or more of a speech."""

import re
from collections import Counter
from typing import Literal

from mummery_engine.reading import labels
from mummery_engine.reading.blocks import Block

Verdict = Literal["direction", "more", "verse"]
_Sign = Verdict | Literal["staged", "exclaimed", "none"]

_ASIDE_OR_QUOTE = re.compile(r"\[[^\[\]]*+\]|\([^()]*+\)|\"[^\"]{0,300}+\"|“[^”]{0,300}+”")
_SUBJECT = re.compile(
    r"(?:(?:Mrs?|Dr|MRS?|DR)\.? |The |THE )?(\w+)(?: [A-Z]\w+){0,2}(,?) [a-zа-я(]"
)
_STAGE_TALK = re.compile(
    r"(?:He|She|They) (?:\w+ly )?(?:(?!was|has|is)\w+s|all|both|go|sit)\b"
    r"|(?:A )?(?:[Pp]ause|[Ss]ilence)\b|We (?:see|hear)\b"
)
_CAPITALS = re.compile(r"[A-ZА-Я]{3,}")
_OPENING = 600  # characters of a block that are weighed
_NOT_NAMES = {"THE", "A", "AN", "AND", "OF", "TO", "IN", "AT", "ALL", "ONE", "BOTH", "FROM"}


def judge_uncued(blocks: list[Block]) -> dict[int, Verdict]:
    """Return a verdict for each bare block, by index.

    Those that give a weak sign or none go the way of most of those that give a strong one.
    """
    bare = [index for index, block in enumerate(blocks) if block.look == "bare"]
    cues = {block.cue for block in blocks}
    names = {word for cue in cues for word in cue.upper().replace(".", " ").split()} - _NOT_NAMES
    signs = {index: _sign(blocks[index], blocks[index - 1], names) for index in bare}
    votes = Counter(signs.values())
    spoken = votes["more"] + votes["verse"]
    staged = votes["direction"] + votes["staged"]
    bracketed = sum(block.look == "bracketed" for block in blocks)
    # A text that brackets nearly all its directions leaves bare what is spoken.
    leaves_speech_bare = spoken > votes["staged"] and bracketed > votes["staged"] * 5
    is_filmed = any(
        block.look == "heading" and labels.heading_kind(block.text) == "slug" for block in blocks
    )
    is_talk = (spoken > staged or leaves_speech_bare) and not is_filmed
    usual: Verdict = "more" if is_talk else "direction"
    verdicts: dict[_Sign, Verdict] = {
        "direction": "direction",
        "more": "more",
        "verse": "verse",
        "staged": "more" if leaves_speech_bare and spoken > 5 else "direction",
        "exclaimed": "more" if spoken * 10 > staged and not is_filmed else usual,
        "none": usual,
    }
    return {index: verdicts[sign] for index, sign in signs.items()}


def _sign(block: Block, above: Block, names: set[str]) -> _Sign:
    text = block.text[:_OPENING]
    if labels.ENTRANCE.match(text) or _closes_bracket(block.text):
        return "direction"
    if text[:1].islower() and above.cue and not labels.ends_sentence(above.text):
        return "more"
    subject = _SUBJECT.match(text)
    is_named = subject is not None and subject[1].upper() in names
    if subject and is_named and subject[1].isupper():
        return "direction"
    if _is_verse(text):
        return "verse"
    words = _ASIDE_OR_QUOTE.sub("", text)
    if len(labels.PRONOUN.findall(words)) * 200 > len(words) or text.startswith(tuple("“\"'‘")):
        return "more"
    if not names.isdisjoint(_CAPITALS.findall(words)):
        return "direction"
    if text.startswith(("[", "(")) and above.look != "heading":
        return "more"
    is_exclaimed = "?" in words or "!" in words
    if is_exclaimed and above.look == "bracketed":
        return "more"
    if (subject and is_named and not subject[2] and not is_exclaimed) or _STAGE_TALK.match(words):
        return "staged"
    return "exclaimed" if is_exclaimed and len(text) < 400 else "none"


def _closes_bracket(text: str) -> bool:
    return text.count("]") > text.count("[") or text.count(")") > text.count("(")


def _is_verse(text: str) -> bool:
    """Say whether lines start with capitals even in mid-sentence."""
    *upper, _ = lines = text.split("\n")
    if len(lines) < 3 or any(line[:1].islower() for line in lines):
        return False
    return not all(map(labels.ends_sentence, upper)) and not text.isupper()
