"""Bytes become the text that was meant."""

import pytest

from mummery_engine.errors import CorpusError
from mummery_engine.reading.decoding import decode

TALK = "ORLA: The ferry leaves at dusk.\nBRAM: My boots are still wet, {}.\n"


@pytest.mark.parametrize("words", ["渡船渡船", "Zoë Sösô-Moçnönö", "Зоя 👩\u200d🔬 ℃"])
def test_utf_8_in_any_mix_of_alphabets(words):
    assert decode(TALK.format(words).encode(), "a") == TALK.format(words)


@pytest.mark.parametrize("words", ["café", "“dear”", "Renée", "naïve – très", "£5", "it’s…", "à"])
def test_windows_1252(words):
    assert decode(TALK.format(words).encode("cp1252"), "a") == TALK.format(words)


def test_one_bad_byte_does_not_spoil_utf_8():
    text = TALK.format("Зоя и Лев ждут на мосту")
    assert decode(text.encode() + b"\xd0", "a").startswith(text)


def test_a_stray_nul_is_only_a_control_character():
    assert decode((TALK * 3 + "\0.").encode(), "a") == TALK * 3 + "."


def test_a_page_may_declare_its_encoding():
    page = '<meta charset="koi8-r"><p>ЗОЯ: Утром я видела на старом мосту рыжего кота.</p>'
    assert decode(page.encode("koi8-r"), "a") == page


def test_a_named_encoding():
    assert decode("Łódź".encode("cp1250"), "a", "cp1250") == "Łódź"
    with pytest.raises(CorpusError, match="no encoding called"):
        decode(b"a", "a", "runes")
