import shlex
from pathlib import Path

import pytest

from mummery_tui.app.typed import typed_list, typed_path
from mummery_tui.phrasing import slug

NAME = "Zoë's  play, act 1.txt"


@pytest.mark.parametrize(
    "dropped",
    [NAME, f'"{NAME}"', f"{shlex.quote(NAME)} ", r"Zoë\'s\ \ play,\ act\ 1.txt "],
    ids=["typed", "Windows", "Linux", "macOS"],
)
def test_a_dropped_file_is_found_however_the_terminal_quotes_it(dropped):
    Path(NAME).touch()
    assert typed_path(dropped) == NAME
    assert typed_list(dropped) == [NAME]


@pytest.mark.parametrize("new", [NAME, r"plays\new.pdf", "'tis.pdf", ""])
def test_a_new_path_stays_as_it_was_typed(new):
    assert typed_path(new) == new


def test_a_name_keeps_accents_that_were_stored_apart():
    assert slug("Zoe\u0308’s Pie\u0300ce (2)") == "zoës-pièce-2"
