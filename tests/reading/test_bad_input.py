"""What can't be read gets one clear message, and nothing makes a reader crash."""

import io
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mummery_engine.errors import CorpusError
from mummery_engine.reading import files
from mummery_engine.reading.files import origin_of
from mummery_engine.reading.scripts import read_script
from tests.reading import writers
from tests.reading.test_same_script import ENGLISH

PROSE = (
    "THE GOAT\n\nOnce there was a goat. It said: 'Good day.'\n\nMr. Pike heard it. He ran.\n\n"
    "Well. That was that.\n\nMoral: never listen to goats.\n"
)
SAMPLES = {name: write(ENGLISH).encode() for name, write in writers.TEXT_FORMATS.items()}
PIECES = [
    *"\n\n\n :.()[]_*#<>{}\"'-—,;\t@!~^=|\\&",
    "ORLA",
    "Bram",
    "INT. ",
    "ACT I",
    "  ",
    "-->",
    "1",
]
fuzzing = settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])


def test_a_forbidden_folder_is_not_called_empty(tmp_path, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_: False)
    with pytest.raises(CorpusError, match="permissions"):
        origin_of(tmp_path)


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"", "a.txt is empty"),
        ("a.txt", b"\xef\xbb\xbf \r\n", "a.txt is empty"),
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "a.png is a binary file"),
        ("a.txt", PROSE, "No speakers in a.txt: it reads as prose"),
        ("a.html", writers.page("<p>Just words.</p>"), "reads as prose"),
        ("a.txt", "ORLA: (nods)\nBRAM: (waves)\nORLA: (goes)\n", "Nobody says anything in a"),
        ("a.fountain", "INT. HALL - DAY\n\nNobody comes.\n", "Fountain, but has no dialogue"),
        ("a.pdf", writers.pdf("\n"), "looks like a scan"),
        ("a.pdf", b"%PDF-1.4 and no more", "damaged PDF"),
        ("a.fdx", "<FinalDraft><Content>", "damaged XML"),
        ("a.html", "<div>A: b" * 3000, "never closed"),
        ("a.xml", f"<TEI><body><p>{'<hi>' * 1500}a{'</hi>' * 1500}</p></body></TEI>", "damaged"),
        ("a.xml", "<?xml version='1.0'?><feed/>", "neither Final Draft nor TEI"),
        ("a.json", '{\n"a": "One.",\n"b": "Two."\n}', "is JSON"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1", "Save it as .docx"),
        ("a.zip", zipped("a.txt", "A: b"), "Unpack it"),
        ("a.docx", zipped("word/document.xml", "<"), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_the_message_names_the_cause(read, name, content, message):
    with pytest.raises(CorpusError, match=message):
        read(content, name)


def test_a_missing_path(tmp_path):
    with pytest.raises(CorpusError, match="There is no file or folder at"):
        origin_of(tmp_path / "nowhere")


def test_a_mixed_folder_names_what_it_skips(tmp_path):
    for name in ("script.fdx", "film.srt", "lines.csv"):
        (tmp_path / name).write_bytes(SAMPLES[name])
    (tmp_path / "empty.txt").touch()
    (tmp_path / ".hidden").write_bytes(b"\0")
    script = read_script(origin_of(tmp_path))
    assert [work.format for work in script.works] == ["SRT", "CSV", "Final Draft"]
    assert [note.partition(":")[0] for note in script.notes] == ["Skipped empty.txt"]


@pytest.mark.parametrize(
    "content", [b"A: b\n" * 2001, zipped("word/document.xml", " " * 10_001)], ids=["text", "zip"]
)
def test_the_size_limit(read, monkeypatch, content):
    monkeypatch.setattr(files, "SIZE_LIMIT", 10_000)
    with pytest.raises(CorpusError, match="the limit for one file"):
        read(content)


def test_xml_that_expands_without_end(read):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(CorpusError, match="expands to more than"):
        read(f'<!DOCTYPE TEI [<!ENTITY e0 "goat">{entities}]><TEI>&e10;</TEI>', "a.xml")


def test_xml_can_not_pull_in_another_file(read, tmp_path):
    (tmp_path / "other.txt").write_text("Private.")
    doctype = f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(CorpusError, match="damaged XML"):
        read(f"{doctype}<TEI><body><sp><speaker>A</speaker><p>&x;</p></sp></body></TEI>", "a.xml")


def check(read, content, name):
    """A file is either refused, or gives lines that are clean and match their sources."""
    try:
        script = read(content, name)
    except CorpusError:
        return
    for line in (line for work in script.works for line in work.lines):
        assert line.text == " ".join(source.text for source in line.sources)
        shown = [
            line.text,
            getattr(line, "speaker", "A"),
            getattr(line, "parenthetical", "") or "a",
        ]
        for text in shown:
            assert text
            assert text == " ".join(text.split())
            assert not any(mark < " " or mark in "\x7f\u202e\u2066" for mark in text)


@fuzzing
@given(st.binary(max_size=200), st.sampled_from([*SAMPLES, *writers.BINARY_FORMATS]))
def test_arbitrary_bytes(read, content, name):
    check(read, content, name)


@fuzzing
@given(st.lists(st.sampled_from(PIECES), max_size=60), st.sampled_from(sorted(SAMPLES)))
def test_arbitrary_punctuation(read, pieces, name):
    check(read, "".join(pieces), name)


@settings(fuzzing, max_examples=800)
@given(
    st.sampled_from(sorted(SAMPLES)),
    st.lists(
        st.tuples(
            st.floats(0, 1), st.integers(0, 30), st.sampled_from(PIECES) | st.text(max_size=3)
        ),
        max_size=6,
    ),
)
def test_damaged_scripts(read, name, edits):
    content = SAMPLES[name]
    for place, cut, insert in edits:
        at = int(place * len(content))
        content = content[:at] + insert.encode() + content[at + cut :]
    check(read, content, name)
