"""Finds the labelled examples in their corpora. The files name places, and hold no text."""

import csv
from functools import cache
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from mummery_corpora import FOLDER
from mummery_engine.background import unreported
from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.compiling import compile_origins
from mummery_engine.corpus.effort import rewording_costs
from mummery_engine.corpus.marking import Marks
from mummery_engine.corpus.needing import Setting
from mummery_engine.corpus.sentences import Sentences
from mummery_engine.corpus.turns import index_turns
from mummery_engine.scenes.runs import LONGEST_PASSAGE, Runs
from mummery_engine.script import Origin

Row = dict[str, str]

_HERE = Path(__file__).parent
_PLAYS = _HERE.parents[1] / "shared" / "data" / "gutenberg"


@cache
def rows_of(table: str) -> list[Row]:
    """Read a table of examples."""
    with (_HERE / f"{table}.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def groups() -> list["Group"]:
    """Compile every corpus that has examples."""
    return [Group(name) for name in dict.fromkeys(row["group"] for row in rows_of("passages"))]


def column(rows: list[Row], name: str) -> Array:
    """Return the numbers in a column."""
    return np.array([int(row[name]) for row in rows], int)


def following(row: Row) -> Row:
    """Return the second passage or speech of an example that has two."""
    return {name.removeprefix("next_"): row[name] for name in row if name.startswith("next_")}


class Group:
    """A corpus, with those of its examples that still start where a speech does."""

    def __init__(self, name: str) -> None:
        passages, joins, cuts, replies = (
            [row for row in rows_of(table) if row["group"] == name]
            for table in ("passages", "joins", "cuts", "replies")
        )
        folder = FOLDER / name if (FOLDER / name).is_dir() else _PLAYS
        files = {file: folder / file for file in sorted({row["file"] for row in passages})}
        self.corpus = corpus = compile_origins([Origin(name, files)], unreported)
        self.spoken = Sentences(corpus.text, corpus.phrases)
        self.marks = Marks(self.spoken, corpus.terms)
        self._rewording = rewording_costs(self.spoken, corpus.cast.address_starts, corpus.swaps)
        places = corpus.text.places(corpus.text.line_starts[corpus.turns.lines])
        self._turns = {(file, str(line)): turn for turn, (file, line) in enumerate(places)}
        self.passages = [row for row in passages if (row["file"], row["line"]) in self._turns]
        self.cuts = [row for row in cuts if (row["file"], row["line"]) in self._turns]
        self.joins, self.replies = (
            [
                row
                for row in rows
                if (row["file"], row["line"]) in self._turns
                and (row["next_file"], row["next_line"]) in self._turns
            ]
            for rows in (joins, replies)
        )

    def refresh(self) -> None:
        """Mark the sentences again, by the weights as they now stand."""
        corpus = self.corpus
        self.marks = Marks(self.spoken, corpus.terms)
        self.corpus = replace(corpus, turns=index_turns(corpus.text, self.marks, self._rewording))

    def sentences(self, rows: list[Row]) -> tuple[Array, Array]:
        """Return the first and last sentence that each passage showed."""
        firsts, bounds = self._firsts(rows), self.spoken.bounds
        first = bounds[firsts] + column(rows, "skipped")
        last = bounds[firsts + LONGEST_PASSAGE] - 1 - column(rows, "dropped")
        return first.clip(max=bounds[firsts + 1] - 1), last.clip(
            bounds[firsts + LONGEST_PASSAGE - 1]
        )

    def runs(self, rows: list[Row]) -> Runs:
        """Return passages, cut as they were shown."""
        runs = Runs(self.corpus, self._firsts(rows), np.full(len(rows), LONGEST_PASSAGE))
        first, last = self.sentences(rows)
        leans, hangs = self.marks.leans, self.marks.hangs
        runs.starts[0], runs.stops[-1] = self.spoken.starts[first], self.spoken.stops[last]
        runs.leans = np.vstack((leans[first], leans[self.spoken.bounds[runs.turns[1:]]]))
        runs.hangs[-1] = hangs[last]
        return runs

    def setting(self, rows: list[Row]) -> Setting:
        """Return sentences that were left out, and what was shown around each."""
        turns, bounds = self._firsts(rows), self.spoken.bounds
        last = bounds[turns + 1] - 1
        return Setting(
            sentences=(bounds[turns] + column(rows, "sentence")).clip(max=last),
            firsts=(bounds[turns] + column(rows, "skipped")).clip(max=last),
            lasts=(last - column(rows, "dropped")).clip(bounds[turns]),
            answers=column(rows, "speech") > 0,
            prompts=column(rows, "speech") < LONGEST_PASSAGE - 1,
        )

    def speech(self, row: Row) -> tuple[int, int, int]:
        """Return the turn of a single speech, and the stretch of it that was shown."""
        turn, spoken = self._turns[row["file"], row["line"]], self.spoken
        low, high = spoken.bounds[turn], spoken.bounds[turn + 1] - 1
        first, last = np.clip([low + int(row["skipped"]), high - int(row["dropped"])], low, high)
        return turn, int(spoken.starts[first]), int(spoken.stops[last])

    def _firsts(self, rows: list[Row]) -> Array:
        return np.array([self._turns[row["file"], row["line"]] for row in rows], int)
