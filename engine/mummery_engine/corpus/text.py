"""Every line of a corpus as one array of token ids, each traceable to its file and line."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from msgspec import Struct

from mummery_engine.corpus.arrays import Array, changes, gathered, numbered, offsets, owners
from mummery_engine.corpus.words import may_end_sentence
from mummery_engine.lines import Direction, Heading, ScriptLine, Source, Speech
from mummery_engine.script import Script

SPEECH, DIRECTION, HEADING = range(3)
KINDS = {Speech: SPEECH, Direction: DIRECTION, Heading: HEADING}
_BATCH = 250  # rows


class Text(Struct, frozen=True, dict=True):
    """Arrays by token, by row (a line of a file), by line (of a script) and by work."""

    spellings: str  # the distinct tokens, between spaces
    tokens: Array
    ends_sentence: Array
    row_starts: Array
    row_numbers: Array
    line_starts: Array
    kinds: Array
    speakers: Array  # places in `names`
    parentheticals: Array  # places in `asides`
    scenes: Array
    works: Array
    names: list[str]  # "" for lines that nobody speaks
    asides: list[str]
    files: list[str]
    parts: Array  # which corpus of a blend each work came from

    @cached_property
    def vocabulary(self) -> list[str]:
        """The spelling of each token id."""
        return self.spellings.split(" ")

    @cached_property
    def spelling_table(self) -> Array:
        """The vocabulary as an array, for spelling whole batches."""
        return np.array(self.vocabulary, object)

    @cached_property
    def opens_sentence(self) -> Array:
        """Whether each token is the first of its sentence."""
        return np.roll(self.ends_sentence, 1)

    def spell(self, positions: Array) -> str:
        """Return the tokens at some positions, as text."""
        vocabulary = self.vocabulary
        return " ".join([vocabulary[token] for token in self.tokens[positions].tolist()])

    def line_at(self, positions: Array) -> Array:
        """Return the line that holds each token."""
        return self.line_starts.searchsorted(positions.astype(np.int32), "right") - 1

    def places(self, positions: Array) -> list[tuple[str, int]]:
        """Return the file and line number of each token."""
        rows = self.row_starts.searchsorted(positions.astype(np.int32), "right") - 1
        files = [self.files[work] for work in self.works[self.line_at(positions)].tolist()]
        return list(zip(files, self.row_numbers[rows].tolist(), strict=True))

    def sources(self, positions: Array) -> tuple[Source, ...]:
        """Cite some tokens, one source for each run that stands together in a file's line."""
        rows = self.row_starts.searchsorted(positions, "right")
        starts = np.flatnonzero(changes(rows) | changes(positions - np.arange(len(positions))))
        runs = np.split(positions, starts[1:])
        places = self.places(positions[starts])
        return tuple(Source(self.spell(run), *at) for run, at in zip(runs, places, strict=True))

    def line(self, index: int) -> ScriptLine:
        """Return a line as it was read."""
        positions = np.arange(*self.line_starts[index : index + 2], dtype=np.int32)
        words, sources = self.spell(positions), self.sources(positions)
        if self.kinds[index] == SPEECH:
            aside = self.asides[self.parentheticals[index]]
            return Speech(self.names[self.speakers[index]], words, aside, sources)
        return (Heading if self.kinds[index] == HEADING else Direction)(words, sources)

    def find(self, source: Source) -> int | None:
        """Return the line that a source cites, if it is in this corpus."""
        firsts = self.row_starts[:-1][self.row_numbers == source.line]
        lines: list[int] = self.line_at(firsts).tolist()
        cited = [line for line in lines if self.files[self.works[line]] == source.file]
        return max(cited, key=lambda line: source.text in self.line(line).text, default=None)

    def around(self, source: Source, reach: int) -> list[ScriptLine]:
        """Return the line that a source cites, and those within `reach` of it in its work."""
        cited = self.find(source)
        if cited is None:
            return []
        near = range(max(cited - reach, 0), min(cited + reach + 1, len(self.kinds)))
        return [self.line(line) for line in near if self.works[line] == self.works[cited]]


def index_text(scripts: Sequence[Script]) -> Text:
    """Number the tokens of one script, or of several to be blended. Empty lines are dropped."""
    works = [work for script in scripts for work in script.works]
    by_work = [[line for line in work.lines if line.text] for work in works]
    lines = list(chain.from_iterable(by_work))
    rows = [source for line in lines for source in line.sources]
    vocabulary, tokens, row_starts = _tokenise([row.text for row in rows])
    line_starts = row_starts[offsets([len(line.sources) for line in lines])]
    kinds = np.array([KINDS[type(line)] for line in lines], np.int8)
    line_works = owners(offsets([len(own) for own in by_work]))
    names, speakers = numbered(line.speaker if type(line) is Speech else "" for line in lines)
    asides, asided = numbered(line.parenthetical if type(line) is Speech else "" for line in lines)
    return Text(
        spellings=" ".join(vocabulary),
        tokens=tokens,
        ends_sentence=_sentence_ends(vocabulary, tokens, line_starts),
        row_starts=row_starts,
        row_numbers=np.array([row.line for row in rows], np.int32),
        line_starts=line_starts,
        kinds=kinds,
        speakers=speakers,
        parentheticals=asided,
        scenes=np.cumsum((kinds == HEADING) | changes(line_works), dtype=np.int32) - 1,
        works=line_works,
        names=names,
        asides=asides,
        files=[work.file for work in works],
        parts=owners(offsets([len(script.works) for script in scripts])),
    )


def _tokenise(rows: list[str]) -> tuple[list[str], Array, Array]:
    """Split rows in batches. Readers strip control characters, so NUL can end each row."""
    batches = (" \0 ".join([*rows[at : at + _BATCH], ""]) for at in range(0, len(rows), _BATCH))
    vocabulary, tokens = numbered(chain("\0", chain.from_iterable(map(str.split, batches))))
    breaks = np.flatnonzero(tokens == 0)
    row_starts = (breaks - np.arange(len(breaks))).astype(np.int32)
    tokens -= 1
    return vocabulary[1:], tokens[tokens >= 0], row_starts


def _sentence_ends(vocabulary: list[str], tokens: Array, line_starts: Array) -> Array:
    may_end = np.array(
        [not token[-1].isalnum() and may_end_sentence(token) for token in vocabulary]
    )
    goes_on = np.array([token[0].islower() or token[0] == "." for token in vocabulary])  # ". . ."
    ends: Array = gathered(may_end, tokens) & ~np.roll(gathered(goes_on, tokens), -1)
    ends[line_starts[1:] - 1] = True
    return ends
