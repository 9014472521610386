"""Scripts kept in spreadsheets."""

import pytest

from mummery_engine.errors import CorpusError


def test_a_row_for_each_verse_line(outline):
    text = """
        act,scene,line,character,text
        1,1,NA,[stage direction],Thunder
        1,1,1,Orla,When shall we row
        1,1,2,Orla,"In wind, or rain?"
        1,1,NA,[stage direction],A bell
        1,1,3,Orla,Tell me.
        1,2,4,Orla,Again.
        1,2,5,Bram,Never.
    """
    assert outline(text, "a.csv") == [
        "# Act 1. Scene 1",
        "[Thunder]",
        "ORLA: When shall we row In wind, or rain? Tell me.",
        "[A bell]",
        "# Act 1. Scene 2",
        "ORLA: Again.",
        "BRAM: Never.",
    ]


def test_each_episode_is_a_work(read):
    text = "Season,Episode,Name,Sentence\n1,1,orla,Hi.\n1,1,bram,Go.\n1,2,orla,Back.\n"
    titles = [work.title for work in read(text, "a.csv").works]
    assert titles == ["Season 1. Episode 1", "Season 1. Episode 2"]


def test_cells_with_line_breaks_cite_each_line(read):
    speech = read('who,line\nOrla,"One\n\ntwo."\nBram,Three.\n', "a.csv").works[0].lines[0]
    assert [(source.text, source.line) for source in speech.sources] == [("One", 2), ("two.", 4)]


def test_stray_quotes_and_commas_lose_nothing(outline):
    assert outline('speaker\tline\nOrla\t"Row, he said.\nBram\t"No," I said.\n', "a.tsv") == [
        'ORLA: "Row, he said.',
        'BRAM: "No," I said.',
    ]
    assert outline("speaker,line\nOrla,Row, Bram, row.\n", "a.csv") == ["ORLA: Row, Bram, row."]


def test_two_columns_need_no_header(outline):
    assert outline("Orla;Row on.\nBram;I am.\nOrla;Good man.\n", "a.csv")[0] == "ORLA: Row on."


def test_other_tables_are_refused_by_their_columns(read):
    with pytest.raises(CorpusError, match=r"'item, price'.*'speaker' and 'line'"):
        read("item,price\nrope,3\noar,9\n", "a.csv")


def test_untidy_cells(outline):
    text = "speaker,line\nOrla,<i>Row</i>&nbsp;on\nORLA.,and **on**.\nＯｒｌａ,Do.\n```\n"
    assert outline(text, "a.csv") == ["ORLA: Row on and on. Do."]


def test_nan_is_a_character_unless_pandas_wrote_it(outline):
    text = "speaker,line\nNan,Eat up.\nnan,A bell rings.\nOrla,I am.\n"
    assert outline(text, "a.csv") == ["NAN: Eat up.", "[A bell rings.]", "ORLA: I am."]
