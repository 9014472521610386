from pathlib import Path

import matplotlib
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from mummery_engine import Direction, Heading, MummeryError, Piece, Speech
from mummery_engine.export.formats import render
from mummery_engine.settings import ExportSettings

FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"


def scene(*lines):
    return Piece("scene", "Title", 1, "mill", "plain", lines)


def pages(*pieces, font=""):
    document = pypdfium2.PdfDocument(render(pieces, "pdf", ExportSettings(font)))
    return [page.get_textpage() for page in document]


def rows(page):
    return [row.strip() for row in page.get_text_range().splitlines()]


def inches_from_left(page, text):
    return page.get_charbox(page.search(text).get_next()[0], loose=True)[0] / 72


@pytest.fixture
def no_installed_fonts(monkeypatch):
    monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", list)


def test_a_play_has_a_title_page_and_standard_indents(play):
    front, first = pages(play)
    assert rows(front) == [
        *("THE WHEEL", "A mill stands still.", "CHARACTERS", "ADA, the hero", "BRAM, her helper")
    ]
    indents = [inches_from_left(first, text) for text in ("INT.", "The wheel", "(wear", "BRAM")]
    assert indents == pytest.approx([1.5, 2.5, 3.1, 3.7], abs=0.02)
    assert "Is flour <b>cheap</b> & plentiful?" in rows(first)


def test_a_tale_is_prose_with_a_page_number(tale):
    (page,) = pages(tale)
    assert rows(page) == [
        "The Fox",
        "A fox lived by the river. He had no boat.",
        "So he swam.",
        "1",
    ]


def test_a_long_speech_is_cued_again_on_the_next_page():
    first, second = pages(scene(Speech("ADA", "And another thing. " * 120)))
    assert rows(first)[-1] == "(MORE)"
    assert rows(second)[:2] == ["2.", "ADA (CONT'D)"]


@pytest.mark.parametrize("filler", range(20, 27))
def test_no_page_ends_on_a_heading_or_a_cue(filler):
    lines = [Direction("Wait.")] * filler + [Heading("INT. MILL"), Speech("ADA", "Now.", "low")]
    assert rows(pages(scene(*lines))[0])[-1] in ("Wait.", "Now.")


WORDS = st.text("abcxyz.,é—Жя", min_size=1, max_size=90)
TEXT = st.lists(WORDS, min_size=1, max_size=40).map(" ".join)


@settings(max_examples=25)
@given(st.lists(st.builds(Direction, TEXT) | st.builds(Speech, st.just("Q"), TEXT), max_size=12))
def test_every_character_is_printed_inside_the_margins(lines):
    printed = pages(scene(*lines))
    text = "".join(row for page in printed for row in rows(page))
    wanted = "".join(line.text for line in lines)
    assert [each for each in text if each in "abcxyzé—Жя"] == [
        each for each in wanted if each not in " .,"
    ]
    for page in printed:
        for index in range(page.count_rects()):
            left, bottom, right, _ = page.get_rect(index)
            assert left > 106 and right < 542 and bottom > 54


def test_greek_cyrillic_and_accents_need_no_installed_font(no_installed_fonts, tale):
    line = "Žižkov, Ελλάδα, Чайка, Việt"
    assert line in rows(pages(scene(Speech("ЗОЯ", line)))[0])
    assert line in rows(pages(replace(tale, title=line))[0])


def test_a_character_that_no_font_has_is_named(no_installed_fonts):
    with pytest.raises(MummeryError, match=r"你 \(U\+4F60 CJK.*--font"):
        pages(scene(Speech("LI", "你好")))


def test_a_named_or_installed_font_supplies_the_rest(no_installed_fonts, monkeypatch):
    piece, font = scene(Speech("LI", "Sum ⨝ here")), str(FONTS / "STIXGeneral.ttf")
    with pytest.raises(MummeryError, match="No installed font"):
        pages(piece)
    assert "Sum ⨝ here" in rows(pages(piece, font=font)[0])
    monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", lambda: [font])
    assert "Sum ⨝ here" in rows(pages(piece)[0])


def test_right_to_left_text_is_refused_rather_than_reversed():
    with pytest.raises(MummeryError, match=r"HEBREW.*HTML"):
        pages(scene(Speech("DANA", "שלום")))


@pytest.mark.parametrize("font", [__file__, "~no-such-user/a.ttf"], ids=["text", "no home"])
def test_a_file_that_is_no_font_is_named(play, font):
    with pytest.raises(MummeryError, match="as a font"):
        pages(play, font=font)


def test_the_same_piece_gives_the_same_bytes(play):
    assert render([play], "pdf", ExportSettings()) == render([play], "pdf", ExportSettings())
