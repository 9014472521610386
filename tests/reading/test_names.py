"""One character has one name, and two characters keep two."""

import pytest
from msgspec.structs import replace

from mummery_engine.reading.files import origin_of
from mummery_engine.reading.scripts import read_script


def speakers(script):
    return {line.speaker for work in script.works for line in work.lines}


def talk(*names):
    return "".join(f"{name}: Good day.\nHOST: And to you.\n" for name in names)


@pytest.mark.parametrize(
    "other", ["Jon", "jon", "JON (V.O.)", "JON (CONT'D)", "JON V.O.", "JON SNOW", "JON'S VOICE"]
)
def test_variants_are_merged(read, other):
    assert speakers(read(talk("JON", "JON", other))) == {"JON", "HOST"}


@pytest.mark.parametrize(
    "names",
    [
        ("JON", "JON SNOW", "JON ARRYN"),
        ("HALL", "MRS. HALL"),
        ("GUARD", "GUARD 2"),
        ("NED", "YOUNG NED"),
        ("VOICE", "DEEP VOICE"),
        ("JULIA",) * 30 + ("JULIAN",),
        ("MR. HALL",) * 30 + ("MRS. HALL",),
        ("MARIA",) * 30 + ("MARTA",),
    ],
)
def test_doubtful_names_are_kept_apart(read, names):
    assert speakers(read(talk(*names))) == {*names, "HOST"}


def test_two_who_answer_each_other_are_two(read):
    assert speakers(read("TOM: Hello.\nUNCLE TOM: Hello.\nTOM: Bye.\n")) == {"TOM", "UNCLE TOM"}


def test_a_misprint_in_a_play_is_merged_and_noted(read):
    script = read(talk(*["CLEOPATRA"] * 30, "CLFOPATRA").replace(":", "."))
    assert speakers(script) == {"CLEOPATRA", "HOST"}
    assert "CLFOPATRA as CLEOPATRA" in script.merges[0]


def test_aliases_join_and_part_names(tmp_path):
    (tmp_path / "a.txt").write_text(talk("JON", "JON", "JON SNOW", "THE CROW"))
    origin = origin_of(tmp_path)
    joined = read_script(replace(origin, aliases={"the crow": "Jon"}))
    parted = read_script(replace(origin, aliases={"JON SNOW": "JON SNOW"}))
    assert speakers(joined) == {"JON", "HOST"}
    assert speakers(parted) == {"JON", "JON SNOW", "THE CROW", "HOST"}


def test_unrelated_works_do_not_share_names(tmp_path):
    (tmp_path / "a.txt").write_text("ANNA: One.\nPIKE: Two.\nDACE: Three.\n")
    (tmp_path / "b.txt").write_text("ANNA PETROVNA: One.\nLEV: Two.\nZOYA: Three.\n")
    assert {"ANNA", "ANNA PETROVNA"} <= speakers(read_script(origin_of(tmp_path)))
