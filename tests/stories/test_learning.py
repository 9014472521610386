import io
import sys
from importlib.util import find_spec

import pytest

from mummery_engine.errors import CorpusError
from mummery_engine.reading.files import origin_of
from mummery_engine.stories import learning
from mummery_engine.stories.lore import VERSION, load_lore, save_lore

MODEL = "en_core_web_sm"
BOOK = """The wicked troll stole the lantern. The potter walked through the forest.
Ragna said that she would find the heron. The heron flew over the fortress.
The gypsy sold a barrel. """

needs_model = pytest.mark.skipif(not find_spec(MODEL), reason="needs spaCy and its English model")


class TuiStderr(io.StringIO):
    def fileno(self):
        return -1


def learn(tmp_path, text, model=MODEL, progress=lambda *_: None):
    book, counts = tmp_path / "book.txt", tmp_path / "book.counts"
    book.write_text(text, "utf-8")
    learning.learn(origin_of(book), counts, model, progress)
    return load_lore(counts)


@needs_model
def test_a_book_is_counted_and_told_from(tmp_path, told, monkeypatch):
    monkeypatch.setattr(sys, "stderr", TuiStderr())
    reports = []
    text = BOOK * 100 + "A zebra sneezed."
    lore = learn(tmp_path, text, progress=lambda *report: reports.append(report))
    usage, chains = lore.usage, lore.chains
    assert (lore.tales, lore.words) == (1, len(text.split()))
    assert usage.adjectives["troll"] == {"wicked": 100}
    assert usage.prepositions["walk"] == {"through forest": 100}
    assert chains.clauses["steal"] == {"troll lantern": 100}
    assert chains.forward["troll stole"] == {"the": 100}
    assert chains.backward["stole the"] == {"troll": 100}
    assert not {"zebra", "gypsy"} & chains.tags.keys()
    assert reports[-1][1] == reports[-1][2]
    assert "potter" in told(lore, seed=1)
    assert told(lore, seed=1, method="classic").endswith("Fin!")


def test_too_little_text_is_refused_with_its_size(tmp_path):
    with pytest.raises(CorpusError, match=r"too small.* 62 words.*1,000"):
        learn(tmp_path, BOOK * 2)


@needs_model
def test_text_with_nothing_for_a_tale_is_refused(tmp_path):
    with pytest.raises(CorpusError, match="in English"):
        learn(tmp_path, "Der Wolf ging in den Wald und kam nie wieder heraus. " * 100)


def test_a_missing_spacy_is_explained(tmp_path, monkeypatch):
    monkeypatch.setattr(learning, "find_spec", lambda _: None)
    with pytest.raises(CorpusError, match=r"pip install '.\[tales\]'"):
        learn(tmp_path, BOOK * 40)


@needs_model
def test_a_missing_model_is_explained(tmp_path):
    with pytest.raises(CorpusError, match="python -m spacy download en_core_web_sm"):
        learn(tmp_path, BOOK * 40, model="no_such_model")


@pytest.mark.parametrize("spoil", [lambda b: b[:-9], lambda b: b[:-9] + bytes(9), lambda _: b""])
def test_a_damaged_counts_file_is_refused(tmp_path, lang, spoil):
    path = tmp_path / "spoiled.counts"
    save_lore(lang, path)
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(CorpusError, match="damaged"):
        load_lore(path)


def test_counts_from_a_later_release_are_refused(tmp_path, lang, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr("mummery_engine.stories.lore.VERSION", VERSION + 1)
        save_lore(lang, tmp_path / "later.counts")
    with pytest.raises(CorpusError, match="Upgrade"):
        load_lore(tmp_path / "later.counts")


def test_the_bundled_counts_hold_nothing_seen_once_and_no_run_of_four_words(lang):
    for half in (lang.usage, lang.chains):
        for name in half.__struct_fields__:
            for row, counts in getattr(half, name).items():
                assert min(counts.values()) > 1
                assert max(len(f"{row} {column}".split()) for column in counts) <= 3
