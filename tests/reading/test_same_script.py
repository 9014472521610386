"""One script reads the same, whatever it was saved as."""

import re

import pytest
from msgspec.structs import replace

from mummery_engine.lines import Direction, Heading, Speech
from tests.reading import writers

ENGLISH = [
    Heading("INT. FERRY HOUSE - NIGHT"),
    Direction("Rain beats on the shutters."),
    Speech(
        "ORLA", "The ferry leaves at dusk, and I mean to be on it whether the goat comes or not."
    ),
    Speech("MR. BRAM", "Tell Dr. Quill that my boots are still wet.", "quietly"),
    Speech("ORLA", "Listen: nobody cares about your boots."),
    Speech("RENÉE", "I care. They cost 3.50, didn't they?"),
    Direction("The lamp gutters and goes out."),
    Speech("MR. BRAM", "No."),
    Speech("RENÉE", 'You said "trust the goat" only this morning!', "to Orla"),
    Heading("EXT. JETTY - DAWN"),
    Speech("ORLA", "Well, here we are; and there, I see, is the café."),
    Speech("FERRYMAN", "All aboard."),
    Speech("MR. BRAM", "Wait for me."),
    Direction("They cast off."),
]
RUSSIAN = [
    Heading("INT. МОСТ - УТРО"),
    Speech("ЗОЯ", "Утром я видела на старом мосту рыжего кота."),
    Speech("ЛЕВ", "Вчера мы нашли там пустую корзину.", "тихо"),
    Direction("Ветер гасит фонарь."),
    Speech("ЗОЯ", "Никто не ждёт на мосту после заката."),
    Speech("ЛЕВ", "А я подожду."),
]
SAVED = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "cp1252": lambda text: text.encode("cp1252"),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "blank rows on top": lambda text: f"\n\n{text}\n\n".encode(),
    "controls": lambda text: text.replace("goat", "g\x07o\u202eat\x1b[31m").encode(),
}


def lines_of(script):
    return [replace(line, sources=()) for work in script.works for line in work.lines]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", writers.TEXT_FORMATS)
def test_every_text_format_however_it_was_saved(read, name, saved):
    content = SAVED[saved](writers.TEXT_FORMATS[name](ENGLISH))
    assert lines_of(read(content, name)) == ENGLISH


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251", "utf-16"])
@pytest.mark.parametrize("name", writers.TEXT_FORMATS)
def test_every_text_format_in_cyrillic(read, name, encoding):
    assert lines_of(read(writers.TEXT_FORMATS[name](RUSSIAN).encode(encoding), name)) == RUSSIAN


@pytest.mark.parametrize("name", writers.BINARY_FORMATS)
def test_every_document_format(read, name):
    assert lines_of(read(writers.BINARY_FORMATS[name](ENGLISH * 9), name)) == ENGLISH * 9


@pytest.mark.parametrize("name", writers.TEXT_FORMATS)
def test_each_source_is_on_the_line_it_cites(read, name):
    text = writers.TEXT_FORMATS[name](ENGLISH)
    rows = text.replace("&#x27;", "'").replace("&quot;", '"').replace('""', '"').split("\n")
    for line in read(text, name).works[0].lines:
        assert " ".join(source.text for source in line.sources) == line.text
        for source in line.sources:
            # A table's row on a web page is cited by the line it starts on.
            assert source.text in " ".join(
                rows[source.line - 1 : source.line + (name == "table.html")]
            )


@pytest.mark.parametrize("name", sorted(set(writers.TEXT_FORMATS) - {"script.fountain"}))
def test_the_format_is_known_without_its_extension(read, name):
    assert lines_of(read(writers.TEXT_FORMATS[name](ENGLISH), "download")) == ENGLISH


@pytest.mark.parametrize("script", [ENGLISH, RUSSIAN], ids=["english", "russian"])
@pytest.mark.parametrize("top", ["", "THE FERRY\n\n", "The Ferry\nby the harbour players\n\n"])
@pytest.mark.parametrize(("gap", "width"), [("\n", 0), ("\n\n", 0), ("\n\n", 50), ("\n\n\n", 0)])
@pytest.mark.parametrize("case", [str.upper, str.title, str.lower])
@pytest.mark.parametrize(
    "cue", ["{}: ", "{}. ", "{} - ", "{} — ", "{}\n", "{}:\n", "{}.\n", "{}\t"]
)
def test_every_style_of_cue(read, cue, case, gap, width, top, script):
    text = top + writers.transcript(script, gap, width, cue=cue, case=case)
    assert lines_of(read(text)) == script


@pytest.mark.parametrize("direction", ["({})", "{}", "_{}_", "*{}*", "[_{}_]"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_every_style_of_direction(read, gap, direction):
    assert lines_of(read(writers.transcript(ENGLISH, gap, direction=direction))) == ENGLISH


@pytest.mark.parametrize("case", [str.title, str.lower])
@pytest.mark.parametrize(
    ("write", "name"), [(writers.fountain, "a.fountain"), (writers.indented, "a.txt")]
)
def test_screenplays_with_names_in_other_cases(read, write, name, case):
    assert lines_of(read(write(ENGLISH, case), name)) == ENGLISH


def test_a_screenplay_without_indents_or_extension(read):
    assert lines_of(read(writers.fountain(ENGLISH))) == ENGLISH


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("top", [(), [("The Ferry", ""), ()], [("sep=;",)]])
@pytest.mark.parametrize("header", [("NAME", "TEXT"), (" Character ", "Spoken words")])
def test_tables_with_any_separator_header_and_title(read, delimiter, top, header):
    text = writers.separated(ENGLISH, delimiter, header, top).replace(
        "No.\n", f"No.\n{delimiter}\n\n"
    )
    assert lines_of(read(text, "lines.csv")) == ENGLISH


def test_a_transcript_on_one_line(read):
    speeches = [line for line in ENGLISH if isinstance(line, Speech) and ":" not in line.text]
    script = read(re.sub(r"\n", " ", writers.transcript(speeches)))
    assert lines_of(script) == speeches
    assert {source.line for line in script.works[0].lines for source in line.sources} == {1}
