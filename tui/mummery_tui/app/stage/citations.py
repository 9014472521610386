"""Quotes the places in a corpus that a line was made from."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from textual.content import Content

from mummery_engine.lines import Direction, Line, Narration, Source, Speech
from mummery_tui.app.widgets.typesetting import speaker_name
from mummery_tui.palette import Palette

_WORD = re.compile(r"\w+(?:['’]\w+)*")
_REACH = 90  # characters of a long speech to keep on each side


def by_place(sources: Iterable[Source]) -> list[list[Source]]:
    """Group the phrases that come from one line of a file."""
    places: dict[tuple[str, int], list[Source]] = {}
    for source in sources:
        places.setdefault((source.file, source.line), []).append(source)
    return list(places.values())


def cite(phrases: Sequence[Source], context: Sequence[Line], palette: Palette) -> Content:
    """Return the phrases of one place, marked in their speech, between its two neighbours."""
    first = phrases[0]
    rows = [
        Content.styled(" … ".join(phrase.text for phrase in phrases), "bold $text-primary"),
        Content.styled(f"{first.file}, line {first.line}", "$foreground-muted"),
    ]
    return Content("\n").join([*rows, *_passage(phrases, context, palette)])


def _passage(
    phrases: Sequence[Source], context: Sequence[Line], palette: Palette
) -> Iterator[Content]:
    place = next((at for at, line in enumerate(context) if _holds(line, phrases[0])), None)
    if place is None:  # the corpus has changed since
        return
    if place > 0:
        before = context[place - 1]
        yield _row(before, _around(Content(before.text), len(before.text)), palette).stylize("dim")
    yield _row(context[place], _marked(context[place].text, phrases), palette)
    if place + 1 < len(context):
        after = context[place + 1]
        yield _row(after, _around(Content(after.text), 0), palette).stylize("dim")


def _holds(line: Line, source: Source) -> bool:
    rows = () if isinstance(line, Narration) else line.sources
    return any((row.file, row.line) == (source.file, source.line) for row in rows)


def _row(line: Line, text: Content, palette: Palette) -> Content:
    if isinstance(line, Speech):
        return Content.assemble(speaker_name(line.speaker, palette), " ", text)
    return text.stylize("italic") if isinstance(line, Direction) else text


def _marked(text: str, phrases: Sequence[Source]) -> Content:
    """Match by words, since a phrase may have been given another mark, capital or name."""
    words = list(_WORD.finditer(text))
    marked = Content(text)
    for phrase in phrases:
        wanted = [word.lower() for word in _WORD.findall(phrase.text)]
        matcher = SequenceMatcher(None, [word[0].lower() for word in words], wanted, autojunk=False)
        start, _, length = matcher.find_longest_match()
        if length:
            span = words[start].start(), words[start + length - 1].end()
            marked = marked.stylize("underline $text-primary", *span)
    edges = [edge for span in marked.spans for edge in (span.start, span.end)] or [0]
    return _around(marked, min(edges), max(edges))


def _around(text: Content, start: int, end: int = 0) -> Content:
    """Cut a long text at spaces, to what is near a stretch of it."""
    left = text.plain.rfind(" ", 0, max(start - _REACH, 0)) + 1
    right = text.plain.find(" ", max(start, end) + _REACH)
    right = len(text) if right < 0 else right
    return Content.assemble("… " * (left > 0), text[left:right], " …" * (right < len(text)))
