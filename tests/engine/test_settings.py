import re
from pathlib import Path

import msgspec
import pytest

from mummery_engine import Settings, load_settings
from mummery_engine.errors import SettingsError

LISTED = Path(__file__).parents[2] / "config.toml"


def test_config_toml_lists_every_setting_at_its_default():
    assert load_settings(LISTED) == Settings()
    tables = dict(re.findall(r"^\[(\w+)\]([^\0]*?)(?=^\[|\Z)", LISTED.read_text("utf-8"), re.M))
    for table, values in msgspec.structs.asdict(Settings()).items():
        assert set(re.findall(r"^(?:# )?(\w+) = ", tables[table], re.M)) == set(
            values.__struct_fields__
        )


def test_the_working_folder_wins_over_the_user_folder(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert load_settings() == Settings()
    (home / "config.toml").write_text("[scene]\nlines = 5")
    assert load_settings().scene.lines == 5
    (tmp_path / "config.toml").write_text("[scene]\nlines = 6")
    assert load_settings().scene.lines == 6


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "config.toml"
    path.write_text('# Für mich\n[story]\nhero = "Zoë"\n', encoding, newline="\r\n")
    assert load_settings(path).story.hero == "Zoë"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[scene]\nlnes = 5", "lnes"),
        ("[scene]\nlines = 0", "scene.lines"),
        ("[scene]\nmethod = 'best'", "scene.method"),
        ("[sceen]", "sceen"),
        ('[export]\nfont = "C:\\Users\\a.ttf"', "single quotes"),
        pytest.param("[scene]\nlines = " + "9" * 5000, "digits", id="endless number"),
        pytest.param("\0\1\2" * 99, "Save it as UTF-8", id="binary"),
        ("[scene]\nlines = ", "line 2|end of document"),
    ],
)
def test_a_wrong_key_or_value_is_named(tmp_path, text, named):
    (tmp_path / "config.toml").write_text(text)
    with pytest.raises(SettingsError, match=named):
        load_settings(tmp_path / "config.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("blank", ["", "\r\n"])
def test_a_blank_file_changes_nothing(tmp_path, blank, encoding):
    (tmp_path / "config.toml").write_bytes(blank.encode(encoding))
    assert load_settings(tmp_path / "config.toml") == Settings()


@pytest.mark.parametrize("odd", ["~no-such-user/x", "x" * 300], ids=["tilde", "long"])
def test_an_odd_home_holds_no_settings(monkeypatch, tmp_path, odd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MUMMERY_HOME", odd)
    assert load_settings() == Settings()


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(SettingsError, match=r"absent\.toml"):
        load_settings(tmp_path / "absent.toml")
