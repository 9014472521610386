"""What was understood in a corpus: as counts, and as pieces."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from mummery_engine.background import Progress
from mummery_engine.errors import CorpusError
from mummery_engine.library.stored import CorpusKind
from mummery_engine.lines import Beat, Direction, Heading, Narration, ScriptLine, Speech
from mummery_engine.pieces import Piece
from mummery_engine.reading.scripts import read_script
from mummery_engine.script import Origin, Script, Work
from mummery_engine.stories.books import Tale, read_tales

Contents = Script | list[Tale]

_METHOD = "source"


class ScriptSummary(Struct, frozen=True):
    """The size and cast of a script corpus, and how it was read."""

    name: str
    words: int
    speeches: int
    directions: int
    headings: int
    speakers: dict[str, int]  # speeches, the largest part first
    titles: tuple[str, ...]
    formats: dict[str, int]  # files
    left_out: dict[str, int]  # lines, by what they were
    aliases: dict[str, str]
    notes: tuple[str, ...]


class TalesSummary(Struct, frozen=True):
    """The size of a corpus of tales."""

    name: str
    words: int
    tales: int
    titles: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


Summary = ScriptSummary | TalesSummary


def read_contents(origin: Origin, kind: CorpusKind | None, progress: Progress) -> Contents:
    """Read a corpus. One of no known kind is a script, unless it is a book of titled tales."""
    if kind == "tales":
        return _tales(origin, progress)
    try:
        script = read_script(origin, progress)
    except CorpusError:
        if kind is None and (book := _book(origin, progress)):
            return book
        raise
    # Titles in capitals look like cues, but none of them comes twice.
    if kind is None and max(_speakers(script).values(), default=0) < 2:
        return _book(origin, progress) or script
    return script


def summarise(origin: Origin, contents: Contents) -> Summary:
    """Count what a corpus holds."""
    if not isinstance(contents, Script):
        words = sum(len(sentence.split()) for tale in contents for sentence in tale.sentences)
        titles = tuple(tale.title for tale in contents)
        return TalesSummary(origin.name, words, len(contents), titles)
    lines = [line for work in contents.works for line in work.lines]
    kinds = Counter(map(type, lines))
    return ScriptSummary(
        name=origin.name,
        words=sum(len(line.text.split()) for line in lines),
        speeches=kinds[Speech],
        directions=kinds[Direction],
        headings=kinds[Heading],
        speakers=dict(_speakers(contents).most_common()),
        titles=tuple(work.title for work in contents.works),
        formats=dict(Counter({work.file: work.format for work in contents.works}.values())),
        left_out={what: count for what, count in contents.left_out.items() if count},
        aliases=origin.aliases,
        notes=contents.notes + contents.merges,
    )


def as_pieces(origin: Origin, contents: Contents) -> list[Piece]:
    """Return each scene or tale of a corpus as a piece."""
    if isinstance(contents, Script):
        return [
            Piece("scene", work.title, None, origin.name, _METHOD, scene)
            for work in contents.works
            for scene in _scenes(work)
        ]
    return [
        Piece("story", tale.title, None, origin.name, _METHOD, _narration(tale))
        for tale in contents
    ]


def _tales(origin: Origin, progress: Progress) -> list[Tale]:
    progress("Reading", 0, 0)
    if tales := read_tales(origin):
        return tales
    raise CorpusError(f"No tales in {origin.name}. Give prose, with a title above each tale.")


def _book(origin: Origin, progress: Progress) -> list[Tale]:
    """Return the tales if titles divide the files into several, and otherwise none."""
    with suppress(CorpusError):
        if len(tales := _tales(origin, progress)) > len(origin.files):
            return tales
    return []


def _speakers(script: Script) -> Counter[str]:
    lines = (line for work in script.works for line in work.lines)
    return Counter(line.speaker for line in lines if isinstance(line, Speech))


def _scenes(work: Work) -> Iterator[tuple[ScriptLine, ...]]:
    """Cut before each heading that follows a speech, so that no scene is only a title card."""
    start, has_speech = 0, False
    for index, line in enumerate(work.lines):
        if has_speech and isinstance(line, Heading):
            yield work.lines[start:index]
            start, has_speech = index, False
        has_speech = has_speech or isinstance(line, Speech)
    if work.lines:
        yield work.lines[start:]


def _narration(tale: Tale) -> tuple[Narration, ...]:
    """A source tale has no plan, so its beats go by position alone."""
    beats: dict[int, Beat] = {len(tale.sentences) - 1: "ending", 0: "setting"}
    return tuple(
        Narration(sentence, beats.get(index, "event"))
        for index, sentence in enumerate(tale.sentences)
    )
