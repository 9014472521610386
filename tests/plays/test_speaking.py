import numpy as np
import pytest

from mummery_engine.background import unreported
from mummery_engine.folders import user_folders
from mummery_engine.plays.routines import Intent
from mummery_engine.plays.speaking import speak
from mummery_engine.scenes.stage import Stage
from mummery_engine.settings import Settings
from mummery_engine.shelf import Shelf


@pytest.fixture
def said(tmp_path):
    """Return all that can be said for an intent, from a script of the given speeches."""

    def said(speeches, intent, noun=""):
        spaced = [line for speech in speeches for line in (f"ADA: {speech}", *["BEN: Hm."] * 3)]
        path = tmp_path / "script.txt"
        path.write_text("\n".join(spaced), "utf-8")
        corpus = Shelf(Settings(), user_folders()).corpus([str(path)], unreported)
        stage = Stage(corpus, [0], 0, 7, np.random.default_rng(1))
        return {s.text for s in iter(lambda: speak(stage, [[Intent(intent, noun)]]), None)}

    return said


def test_a_clause_is_cut_from_the_sentence_around_it(said):
    assert said(["Never mind, you can keep the bicycle."], "comfort") == {"Never mind."}


def test_a_cue_inside_another_clause_is_no_match(said):
    assert said(["I don't need help.", "They never mind.", "Help is coming."], "cry") == set()


def test_a_contraction_finds_its_long_form(said):
    assert said(["I will not.", "I shall not."], "refuse") == {"I will not.", "I shall not."}


def test_a_question_is_told_from_a_statement(said):
    assert said(["Who are you.", "Certainly not?"], "challenge") == set()
    assert said(["Who are you?", "Certainly not?"], "refuse") == set()


def test_the_plots_thing_is_named_if_the_corpus_has_the_word(said):
    script = ["Give me the spanner.", "What a ring."]
    assert said(script, "demand", "ring") == {"Give me the ring."}
    assert said(script, "demand", "crown") == set()


def test_a_passage_gives_one_line_only(said):
    assert len(said(["Never! Certainly not! I refuse!"], "refuse")) == 1


def test_a_clause_that_brings_in_a_stranger_is_left(said):
    assert said(["You owe me her share.", "You owe me for Jasper."], "claim") == set()
