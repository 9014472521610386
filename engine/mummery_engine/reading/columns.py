"""Finds what each column of a table holds, from the names that people give them."""

import re

from msgspec import Struct

Record = tuple[int, list[str]]
"""The row that a record starts on, and its cells."""

HEADER_REACH = 60
"""The number of records, from the top, among which a header is looked for."""

# Each list runs from the surest name to the least sure.
_SPEAKER = [
    "speaker",
    "speakername",
    "character",
    "charactername",
    "rawcharactertext",
    "char",
    "who",
    "role",
    "player",
    "name",
    "person",
    "speakers",
    "characters",
    "voice",
    "actor",
    "author",
    "user",
    "username",
    "personaje",
    "personnage",
    "sprecher",
    "figur",
    "персонаж",
    "говорящий",
    "имя",
]
_LINE = [
    "dialogue",
    "dialog",
    "linetext",
    "spokenwords",
    "playerline",
    "speech",
    "line",
    "lines",
    "text",
    "sentence",
    "utterance",
    "quote",
    "transcript",
    "dialoguetext",
    "content",
    "message",
    "words",
    "said",
    "says",
    "script",
    "texto",
    "texte",
    "réplique",
    "реплика",
    "текст",
]
_TITLES = ["episodetitle", "episodename", "play", "title", "movie", "film", "work"]
_NUMBERS = ["season", "seasonnumber", "seasonno", "episode", "episodenumber", "episodeno"]
_SCENES = ["act", "scene", "scenenumber", "heading", "sceneheading", "location", "setting"]
_NOT_A_LETTER = re.compile(r"[\W_]")
_NO_VALUE = ("", "NA", "N/A")


class Columns(Struct, frozen=True):
    """Where a table keeps each thing. Its records start at index `start`."""

    start: int
    width: int
    speaker: int
    line: int
    kind: int | None = None
    manner: int | None = None
    work: dict[int, str] = {}  # columns by index, with their names
    scene: dict[int, str] = {}

    def fitted(self, cells: list[str], separator: str) -> list[str]:
        """Pad a short record, and mend a last cell that was cut at its unquoted commas."""
        if len(cells) > self.width and self.line == self.width - 1:
            rest = filter(None, cells[self.line :])
            return [*cells[: self.line], f"{separator} ".join(rest)]
        return cells if len(cells) >= self.width else cells + [""] * (self.width - len(cells))

    def title(self, cells: list[str]) -> str:
        """Return the play or episode that a record belongs to."""
        return _label(self.work, cells) if self.work else ""

    def place(self, cells: list[str]) -> str:
        """Return the heading that a record stands under."""
        return _label(self.scene, cells)


def find_columns(records: list[Record]) -> Columns | None:
    """Return the columns named by the first record that is a header."""
    for index, (_, cells) in enumerate(records[:HEADER_REACH]):
        if not is_header(cells):
            continue
        names = list(map(_key, cells))
        while not cells[len(names) - 1].strip():
            names.pop()
        below = [cells for _, cells in records[index + 1 : HEADER_REACH]]
        speaker, line = _with_words(_SPEAKER, names, below), _with_words(_LINE, names, below)
        if speaker is not None and line is not None:
            kind = _first(["kind", "type", "linetype", "element"], names)
            manner = _first(["parenthetical", "direction", "stagedirection", "manner"], names)
            work = _named(_NUMBERS, names) | _named(_TITLES, names)
            scene = _named(_SCENES, names)
            return Columns(index + 1, len(names), speaker, line, kind, manner, work, scene)
    return None


def is_header(cells: list[str]) -> bool:
    """Say whether cells name a column of speakers and a column of lines."""
    names = set(map(_key, cells))
    return not names.isdisjoint(_SPEAKER) and not names.isdisjoint(_LINE)


def _key(cell: str) -> str:
    return _NOT_A_LETTER.sub("", cell[:40].casefold())


def _with_words(wanted: list[str], names: list[str], below: list[list[str]]) -> int | None:
    """Return the first such column that holds words: `line` is often the line's number."""
    for column in _named(wanted, names):
        values = [cells[column] for cells in below if column < len(cells)]
        values = [value for value in values if value not in _NO_VALUE]
        if sum(any(map(str.isalpha, value)) for value in values) * 2 >= len(values):
            return column
    return None


def _first(wanted: list[str], names: list[str]) -> int | None:
    return next(iter(_named(wanted, names)), None)


def _named(wanted: list[str], names: list[str]) -> dict[int, str]:
    return {names.index(name): name for name in wanted if name in names}


def _label(columns: dict[int, str], cells: list[str]) -> str:
    """Join some cells, saying what a bare number counts: `Act 1. The heath`."""
    parts = []
    for column, name in columns.items():
        value = " ".join(cells[column].split())
        if value.isdigit() or not value.strip("IVX"):
            value = value and f"{name.removesuffix('number').removesuffix('no').title()} {value}"
        if value not in _NO_VALUE:
            parts.append(value)
    return ". ".join(parts)
