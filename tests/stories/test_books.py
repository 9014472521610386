import csv

import pytest

from mummery_engine.reading.files import origin_of
from mummery_engine.stories.books import read_tales

PROSE = "The miller had a goose, and the goose had opinions about nearly everything. " * 3
BOOK = f"""Licence text, which goes on for a while.
*** START OF THE PROJECT GUTENBERG EBOOK GEESE ***

CONTENTS

The Goose
The Gander



PREFACE

{PROSE.replace("miller", "editor")}



THE GOOSE

{PROSE}[Illustration: a goose]

(1) From the Danish.



THE GANDER

{PROSE} It was café weather.

*** END OF THE PROJECT GUTENBERG EBOOK GEESE ***
More licence text.
"""


def tales_in(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "geese.txt"
    path.write_bytes(text.encode(encoding))
    return read_tales(origin_of(path))


def test_only_the_tales_are_kept(tmp_path):
    tales = tales_in(tmp_path, BOOK)
    assert [(tale.title, len(tale.sentences)) for tale in tales] == [
        ("THE GOOSE", 3),
        ("THE GANDER", 4),
    ]
    text = " ".join(sentence for tale in tales for sentence in tale.sentences)
    assert not any(word in text for word in ("icence", "editor", "Illustration", "Danish"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encoding_and_line_ends_make_no_difference(tmp_path, encoding):
    assert tales_in(tmp_path, BOOK.replace("\n", "\r\n"), encoding) == tales_in(tmp_path, BOOK)


def test_a_file_without_titles_is_one_tale(tmp_path):
    assert [tale.title for tale in tales_in(tmp_path, f"{PROSE}\n\n{PROSE}")] == ["geese"]


def test_each_fairy_book_has_its_number_of_tales(shared):
    with (shared / "data" / "SOURCES.tsv").open(encoding="utf-8") as table:
        books = [row for row in csv.reader(table, "excel-tab") if row[3] == "lang"]
    assert len(books) == 12
    for row in books:
        assert len(read_tales(origin_of(shared / "data" / row[0]))) == int(row[-1]), row[1]
