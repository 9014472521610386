import pytest

from mummery_engine import Heading, MummeryError

SENTENCES = "The fox went down to the river. He found the ferry gone and the water high. " * 3


async def test_show_counts_each_kind_of_line(library, play):
    summary = await library.show(str(play))
    assert (summary.speeches, summary.directions, summary.headings) == (6, 1, 2)
    assert summary.words == 56
    assert list(summary.speakers.items()) == [("ADA", 3), ("BRAM", 2), ("THE MILLER", 1)]


async def test_export_gives_one_piece_for_each_scene(library, play):
    first, second = await library.export(str(play))
    assert [len(first.lines), len(second.lines)] == [5, 4]
    assert isinstance(second.lines[0], Heading)
    assert (second.lines[1].sources[0].file, second.lines[1].sources[0].line) == (play.name, 11)


async def test_a_book_of_titled_tales_needs_no_flag(library, tmp_path):
    book = tmp_path / "book.txt"
    book.write_text(f"THE FOX\n\n{SENTENCES}\n\nTHE FERRY\n\n{SENTENCES}\n")
    assert (await library.show(str(book))).tales == 2
    tale, _ = await library.export(str(book))
    assert [line.beat for line in tale.lines] == ["setting", *["event"] * 4, "ending"]


async def test_untitled_prose_is_a_tale_only_on_request(library, tmp_path):
    prose = tmp_path / "prose.txt"
    prose.write_text(SENTENCES)
    with pytest.raises(MummeryError, match="prose"):
        await library.show(str(prose))
    assert (await library.show(str(prose), tales=True)).tales == 1


@pytest.mark.parametrize(
    ("name", "advice"),
    [("marygold", "Did you mean marigold"), ("wilde", "corpus fetch wilde"), ("zzz", "list")],
)
async def test_an_unknown_name_gets_advice(library, name, advice):
    with pytest.raises(MummeryError, match=advice):
        await library.show(name)


async def test_a_book_of_titled_tales_is_not_added_as_a_script(library, tmp_path):
    book = tmp_path / "book.txt"
    book.write_text(f"THE FOX\n\n{SENTENCES}\n\nTHE FERRY\n\n{SENTENCES}\n")
    with pytest.raises(MummeryError, match="words of tales"):
        await library.add("bedtime", [book])
