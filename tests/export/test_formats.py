import io
import json
from pathlib import PurePath
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from screenplain.parsers import fountain

from mummery_engine import Direction, Heading, Speech
from mummery_engine.export.formats import SUFFIXES, format_of, render
from mummery_engine.settings import ExportSettings


def written(format, *pieces):
    return render(pieces, format, ExportSettings()).decode()


def test_text_is_a_transcript_under_the_front_matter(play):
    assert written("text", play) == (
        "The Wheel\n\nA mill stands still.\n\nCHARACTERS\n\nADA, the hero\nBRAM, her helper\n\n"
        "INT. MILL - DAY\n\n[ADA comes in with a sack.]\n"
        "ADA: (wearily) The wheel has stopped again.\nBRAM: Is flour <b>cheap</b> & plentiful?\n"
    )


@pytest.mark.parametrize("format", ["text", "fountain", "fdx", "html"])
def test_a_tale_is_prose_in_paragraphs(tale, format):
    text = written(format, tale)
    assert "A fox lived by the river. He had no boat." in text
    assert "So he swam." in text and "boat. So" not in text


@pytest.mark.parametrize("format", ["text", "json", "fountain", "fdx", "html"])
def test_every_piece_keeps_its_title_logline_and_cast(play, tale, format):
    text = written(format, tale, play)
    assert all(part in text for part in ("The Fox", "The Wheel", "stands still", "her helper"))


def test_json_is_one_piece_a_line(play, tale):
    first, second = map(json.loads, written("json", play, tale).splitlines())
    assert first["lines"][0] == {"kind": "heading", "text": "INT. MILL - DAY"}
    assert second["lines"][1] == {"kind": "narration", "text": "He had no boat.", "beat": "event"}


@pytest.mark.parametrize("format", SUFFIXES)
def test_a_corpus_path_that_is_not_utf8_does_not_stop_an_export(play, format):
    assert render([replace(play, corpus="caf\udce9", title="caf\udce9")], format, ExportSettings())


def test_html_shows_markup_as_text(play):
    page = written("html", replace(play, title="</title><script>$articles"))
    assert "<script>" not in page and "<b>" not in page
    assert "&lt;b&gt;cheap&lt;/b&gt; &amp; plentiful" in page


def test_fdx_is_well_formed_and_typed(play):
    play = replace(play, title="Bell\x07 & {book}")
    content = ElementTree.fromstring(written("fdx", play)).find("Content")
    assert [paragraph.get("Type") for paragraph in content] == [
        *("Scene Heading", "Action", "Character", "Parenthetical", "Dialogue"),
        *("Character", "Dialogue"),
    ]


def test_another_fountain_parser_sees_the_same_elements(play):
    lines = (
        Heading("ACT I"),
        Direction("INT. is painted on the door."),
        Direction("CUT TO:"),
        Speech("李", "Two *stars*, please."),
        Direction("# 4 comes up."),
    )
    screenplay = fountain.parse(io.StringIO(written("fountain", replace(play, lines=lines))))
    assert screenplay.title_page["Title"] == ["The Wheel"]
    assert [type(each).__name__ for each in screenplay] == [
        *("Slug", "Action", "Action", "Dialog", "Action")
    ]
    assert str(list(screenplay)[3].blocks[0][1]) == "Two *stars*, please."


@pytest.mark.parametrize(
    ("name", "format"),
    [("a.PDF", "pdf"), ("a.jsonl", "json"), ("a.htm", "html"), ("a", "text"), ("a.docx", None)],
)
def test_the_extension_names_the_format(name, format):
    assert format_of(PurePath(name)) == format
