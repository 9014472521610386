"""What Mummery writes as Fountain or FDX, it reads back unchanged."""

import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from mummery_engine import Direction, Engine, Heading, Piece, SceneRequest, Speech
from mummery_engine.export.formats import SUFFIXES, render
from mummery_engine.pieces import Role
from mummery_engine.reading.files import origin_of
from mummery_engine.reading.scripts import read_script
from mummery_engine.settings import ExportSettings

pytestmark = pytest.mark.parametrize("format", ["fountain", "fdx"])

MARKUP = (
    r"""* ** _ \ \* /* */ [[ ]] [ ] ( ) (low) # #1# = === ! @ ~ > < ^ . ... : & &amp; <b> " '"""
)
WORDS = ["flour", "Москва", "café", "你好", "ADA", "INT.", "EXT", "CUT TO:", "Title:", "42"]
FRAGMENT = st.sampled_from([*MARKUP.split(), *WORDS, " ", " ", " "])
FRAGMENTS = st.lists(FRAGMENT, max_size=5).map("".join)
TEXT = st.tuples(FRAGMENTS, st.sampled_from(["mill", "MILL", "мука"]), FRAGMENTS).map(
    lambda parts: " ".join("".join(parts).split())
)
SPEAKER = st.sampled_from(["ADA", "MRS. VOLE", "O'HARA", "ЗОЯ", "李", "R2", "GUARD #2", "EST", "7"])
SPEECH = st.builds(Speech, SPEAKER, TEXT, st.just("") | TEXT)
LINES = st.lists(SPEECH | st.builds(Direction, TEXT) | st.builds(Heading, TEXT), max_size=6)
PIECE = st.builds(
    lambda title, before, speech, after, logline, cast: Piece(
        "play", title, 1, "mill", "planned", (*before, speech, *after), logline, tuple(cast)
    ),
    *(TEXT, LINES, SPEECH, LINES, TEXT, st.lists(st.builds(Role, SPEAKER, TEXT), max_size=2)),
)


def read_back(pieces, format):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"script{SUFFIXES[format]}")
        path.write_bytes(render(pieces, format, ExportSettings()))
        return lines_of(read_script(origin_of(path)).works)


def lines_of(pieces):
    return [replace(line, sources=()) for piece in pieces for line in piece.lines]


def can_be_said(line, format):
    """Leave out the lines that a format has no way to tell from another element."""
    if not isinstance(line, Speech) and line.text.endswith(" TO:"):
        return False
    if format == "fountain" and isinstance(line, Heading):
        return not re.search(r"^\.| #\S+#$", line.text)
    if format == "fountain" and isinstance(line, Speech):
        unpaired = re.search("[()]", re.sub(r"\([^()]*\)", "", line.parenthetical))
        return not unpaired and not re.fullmatch(r"\(.*\)", line.text)
    return True


@settings(max_examples=60)
@given(pieces=st.lists(PIECE, min_size=1, max_size=2))
def test_any_script_reads_back_unchanged(format, pieces):
    assume(all(can_be_said(line, format) for line in lines_of(pieces)))
    assert read_back(pieces, format) == lines_of(pieces)


@pytest.mark.parametrize("method", ["reply", "plain"])
async def test_generated_scenes_read_back_unchanged(format, method):
    engine = Engine()
    scenes = [await engine.write(SceneRequest(method=method, seed=seed)) for seed in range(10)]
    assert read_back(scenes, format) == lines_of(scenes)
