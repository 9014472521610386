"""The public samples read with the counts that their table gives."""

import csv
import re
from collections import Counter

import pytest
from msgspec.structs import replace

from mummery_engine.errors import CorpusError
from mummery_engine.lines import Speech
from mummery_engine.reading.files import origin_of
from mummery_engine.reading.scripts import read_script

# The table names a speaker as the file does, where we spell the name out.
SPELLED_OUT = {"GLOU": "GLOSTER", "BORROMAEUS": "BORROMÄUS"}
# The table counts every <sp>, and these hold only a stage direction.
WORDLESS = {"HAUSDORFER": 1, "HEINRICH": 3, "BORROMÄUS": 4}


def lines_in(path):
    return [line for work in read_script(origin_of(path)).works for line in work.lines]


def test_the_top_speakers_of_every_sample(shared):
    with (shared / "data" / "SOURCES.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.reader(file, delimiter="\t") if "=" in row[9]]
    assert len(rows) == 40
    for row in rows:
        lines = lines_in(shared / "data" / row[0])
        cast = Counter(line.speaker for line in lines if isinstance(line, Speech))
        for label, count in re.findall(r"(\w[^=;]*)=(\d+)", row[9]):
            name = SPELLED_OUT.get(label.upper(), label.upper().replace("_", " "))
            assert cast[name] + WORDLESS.get(name, 0) == pytest.approx(int(count), rel=0.05), row[0]


def test_fountain_and_final_draft_twins(shared):
    folder = shared / "data" / "formats" / "fdx"
    for name in ("TestFDX-FD", "TestFDX-FI", "dual-dialogue", "dialogue-with-blank-line"):
        twins = [lines_in(folder / f"{name}.{kind}") for kind in ("fdx", "fountain")]
        first, second = ([replace(line, sources=()) for line in lines] for lines in twins)
        assert first == second


def test_a_book_of_tales_is_not_a_script(shared):
    with pytest.raises(CorpusError, match="reads as prose"):
        lines_in(shared / "data" / "gutenberg" / "pg503.txt")


def test_the_small_cases(shared):
    casts = {
        "abbreviations": ["CAPT. VOLE", "MME. PLOVER", "CAPT. VOLE"],
        "cyrillic": ["ЗОЯ", "ЛЕВ"] * 2,
        "every_line_bracketed": ["ORLA", "BRAM"] * 2,
    }
    for name, cast in casts.items():
        lines = lines_in(shared / "cases" / f"{name}.txt")
        assert [line.speaker for line in lines if isinstance(line, Speech)] == cast
