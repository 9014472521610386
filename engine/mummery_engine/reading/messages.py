"""Reads chats from WhatsApp and Discord. A time marks each message, so any name will do."""

import re

from mummery_engine.reading.passages import Manuscript, Passage, Reading
from mummery_engine.reading.timestamps import DATED_TIME, TIME
from mummery_engine.reading.typography import without_emphasis

_TOP = 300  # characters in which the first message starts
_WHATSAPP = (
    rf"(?:\[{DATED_TIME}\]|{DATED_TIME} [-–]) "
    r"(?:(?:~ ?)?(?P<sender>[^\s:\"“<][^:\"“\n]{0,59}+):(?: |$))?"  # ~ marks a stranger
)
_DISCORD = rf"(?P<sender>[^\s:][^\n:]{{0,39}}) — (?:{DATED_TIME}|{TIME}(?<=[AP]M)) *+$"
_OPENINGS = [re.compile(f"^{opening}", re.MULTILINE) for opening in (_WHATSAPP, _DISCORD)]
_NOTICE = re.compile(
    r"(?:image|video|audio|sticker|GIF|document|Contact card) omitted|Missed (?:voice|video) call.*"
    r"|(?:This message was deleted|You deleted this message)\.?|.*\(file attached\)|null"
    r"|Messages and calls are end-to-end encrypted.*"
)
_LAST_TAG = re.compile(r"<\w[^<>]*+>$")  # <Media omitted>, in any language


def read_messages(text: str) -> Reading | None:
    """Return the messages in a text, or None if it is not such a chat."""
    opening = next((each for each in _OPENINGS if each.search(text, 0, _TOP)), None)
    if opening is None:
        return None
    # Other programs date their messages as WhatsApp does, but put the words under the name.
    senders = opening.findall(text)
    if len(senders) < 2 or senders.count("") * 2 > len(senders):
        return None
    passages: list[Passage] = []
    reading = Reading("chat", [Manuscript("", passages)])
    in_message = False
    for row, line in enumerate(map(str.strip, text.split("\n"))):
        start = opening.match(line)
        words = without_emphasis(_LAST_TAG.sub("", line[start.end() :] if start else line))
        in_message = bool(start["sender"]) if start else in_message
        if words and (not in_message or _NOTICE.fullmatch(words)):
            reading.left_out["notices"] += 1
            words = ""
        if start and in_message:
            passages.append(Passage("speech", row, words, start["sender"]))
        elif words:
            passages.append(Passage("more", row, words))
    return reading
