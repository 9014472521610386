from mummery_engine.reading.scripts import read_script
from mummery_engine.script import Origin


def test_files_whose_names_differ_only_in_what_cannot_be_shown_are_all_read(tmp_path):
    texts = ["ANN: Is it raining?\nBEN: Not yet.\n", "ANN: And now?\nBEN: Pouring.\n", "", ""]
    files = {}
    for number, text in enumerate(texts):
        label = bytes([0xE0 + number]).decode(errors="surrogateescape")  # as from an old archive
        files[label] = tmp_path / f"{number}.txt"
        files[label].write_text(text, "utf-8")
    script = read_script(Origin("show", files))
    assert [work.lines[-1].text for work in script.works] == ["Not yet.", "Pouring."]
    assert len(script.notes) == 2
