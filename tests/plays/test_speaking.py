import numpy as np
import pytest

from mummery_engine.background import unreported
from mummery_engine.folders import user_folders
from mummery_engine.lines import Heading
from mummery_engine.plays.acting import Acting
from mummery_engine.plays.blocking import Scene
from mummery_engine.plays.naming import places_of
from mummery_engine.plays.routines import Exchange, Intent, Move
from mummery_engine.plays.speaking import Speaking
from mummery_engine.scenes.stage import Stage
from mummery_engine.settings import Settings
from mummery_engine.shelf import Shelf


@pytest.fixture
def staged(tmp_path):
    """Return a stage for ADA, from a script of the given speeches."""

    def staged(speeches):
        spaced = [line for speech in speeches for line in (f"ADA: {speech}", *["BEN: Hm."] * 3)]
        path = tmp_path / "script.txt"
        path.write_text("\n".join(spaced), "utf-8")
        corpus = Shelf(Settings(), user_folders()).corpus([str(path)], unreported)
        return Stage(corpus, [0], 0, 7, np.random.default_rng(1))

    return staged


@pytest.fixture
def said(staged):
    """Return all that can be said for an intent."""

    def said(speeches, intent, noun=""):
        stage = staged(speeches)
        speaking = Speaking({noun: places_of(stage.corpus, noun)})
        sentences = iter(lambda: speaking.say(stage, [Intent(intent, noun)], None), None)
        return {sentence.text for sentence in sentences}

    return said


def test_a_clause_is_cut_from_the_sentence_around_it(said):
    assert said(["Certainly not, you can keep the bicycle."], "refuse") == {"Certainly not."}


def test_a_cue_inside_another_clause_is_no_match(said):
    assert said(["Bicycles are certainly not.", "Certainly not bicycles."], "refuse") == set()


def test_a_contraction_finds_its_long_form(said):
    assert said(["I am all ears."], "attend") == {"I am all ears."}


def test_one_sentences_opening_may_lead_to_anothers_phrase(said):
    script = ["I refuse to wash.", "Bees may change my mind in spring."]
    assert said(script, "refuse") == {"I refuse to change my mind."}


def test_a_phrase_may_be_spliced_from_two_that_share_a_word(said):
    script = ["I refuse to wash.", "Bees may change my socks.", "It slipped my mind."]
    assert said(script, "refuse") == {"I refuse to change my mind."}
    assert said([*script[:2], "Never mind."], "refuse") == set()


def test_both_parts_must_be_spoken_in_the_corpus(said):
    assert said(["I refuse to wash.", "Hm. [Bees change my mind.]"], "refuse") == set()
    assert said(["Hm. [I refuse to wash.]", "Bees may change my mind."], "refuse") == set()


def test_a_question_is_told_from_a_statement(said):
    assert said(["Why have you come.", "Certainly not?"], "challenge") == set()
    assert said(["Why have you come?", "Certainly not?"], "refuse") == set()


def test_the_plots_thing_is_named_if_the_corpus_has_the_word(said):
    script = ["Where is the spanner?", "Where is she?", "What a ring.", "Oh, my."]
    assert said(script, "ask_after", "my ring") == {"Where is my ring?"}
    assert said(script, "ask_after", "my crown") == set()


def test_a_passage_gives_one_line_only(said):
    assert len(said(["Certainly not! Absolutely not! On no account!"], "refuse")) == 1


def test_a_clause_that_brings_in_a_stranger_is_left(said):
    assert said(["I've never been so insulted by her."], "offended") == set()


@pytest.mark.parametrize(
    ("more", "expected"),
    [([], ["Come in."]), (["How are you?"], ["Come in. How are you?", "Never better."])],
)
def test_an_answer_is_left_out_with_its_question(staged, more, expected):
    stage = staged(["Hello.", "Come in.", "Never better.", *more])
    moves = (
        Move("mate", ((Intent("greet"),),)),
        Move("hero", ((Intent("welcome"),), (Intent("ask_how"),))),
        Move("mate", ((Intent("content"),),), answers=True),
    )
    acting = Acting(stage, {"hero": 0, "mate": 1}, {}, None)
    lines = acting.play([Scene(Heading("INT. HUT"), [Exchange(moves)])])
    assert [line.text for line in lines[2:]] == expected
