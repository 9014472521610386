"""Plays as other languages print them."""

import pytest


@pytest.mark.parametrize(
    ("cast", "act", "scene", "curtain"),
    [
        ("Personen:", "1. Akt", "2. Szene", "Vorhang"),
        ("PERSONNAGES", "ACTE PREMIER", "SCÈNE II", "RIDEAU"),
        ("PERSONAJES", "ACTO PRIMERO", "ESCENA SEGUNDA", "TELÓN"),
        ("PERSONAGGI", "ATTO PRIMO", "SCENA SECONDA", "SIPARIO"),
        ("PERSONAGENS", "PRIMEIRO ATO", "CENA 2", "FIM"),
        ("登場人物", "第一幕", "第二場", ""),
    ],
)
def test_cast_lists_headings_and_curtains(outline, cast, act, scene, curtain):
    talk = ["ORLA: Ho.", "BRAM: Ha."]
    text = "\n\n".join([cast, "Orla\nBram", act, *talk, scene, *talk, curtain])
    assert outline(text) == [f"# {act}", *talk, f"# {scene}", *talk]


@pytest.mark.parametrize("ending", [" – ", "\n"])
def test_a_french_manner_follows_a_comma(outline, ending):
    turns = [("ORLA, à part.", "Enfin !"), ("BRAM.", "Bonjour."), ("ORLA.", "Rame.")]
    text = "SCÈNE I\n\n" + "\n\n".join(map(ending.join, turns))
    assert outline(text)[1:] == ["ORLA (à part): Enfin !", "BRAM: Bonjour.", "ORLA: Rame."]


def test_names_with_spaced_letters(outline):
    text = "О р л а. Где коза?\n\nД я д я  Б р а м (тихо). Там.\n\nО р л а. Сними её."
    assert outline(text) == ["ОРЛА: Где коза?", "ДЯДЯ БРАМ (тихо): Там.", "ОРЛА: Сними её."]


def test_full_width_brackets(outline):
    text = "小明：羊在哪儿？\n小红（笑）：在屋顶上。\n（小红走了。）\n小明：（叹气）好。"
    assert outline(text)[1:] == ["小红 (笑): 在屋顶上。", "[小红走了。]", "小明 (叹气): 好。"]


def test_a_space_before_a_colon_does_not_end_a_parenthetical(outline):
    assert outline("ORLA : (lisant :) Rame.\nBRAM : Non.")[0] == "ORLA (lisant): Rame."
