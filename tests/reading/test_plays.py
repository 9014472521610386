"""Printed plays, with all that their editors put around them."""

import textwrap

TALK = """
ORLA. [_Rising_.] You are late, and the _whole_ house has been
waiting for you.[1]

BRAM (shaking his coat). The ferry was slow. [He sits.] Is there
any tea in the drawing-
room, or must I beg?

ORLA. There is none.

BRAM. Then I shall beg.

ORLA. Do.
"""
BOOK = f"""The Project Gutenberg eBook of The Ferry

Title: The Ferry

*** START OF THE PROJECT GUTENBERG EBOOK THE FERRY ***

PREFACE

I wrote this play in a week. Critics said: it shows.

THE PERSONS OF THE PLAY

ORLA, a widow.

BRAM. Her lodger.

ACT I. The parlour.

ACT II. The jetty.

ACT I

SCENE: A parlour in Orla's house. A fire is burning.
{TALK}
[1] The house had three rooms.

CURTAIN

NOTES

ORLA. The name is Irish.

*** END OF THE PROJECT GUTENBERG EBOOK THE FERRY ***

LICENCE. You may copy it.
"""


def test_only_the_play_is_read(outline):
    assert outline(BOOK) == [
        "# ACT I. A parlour in Orla's house.",
        "[A fire is burning.]",
        "ORLA (Rising.): You are late, and the whole house has been waiting for you.",
        "BRAM (shaking his coat): The ferry was slow. Is there any tea in the drawing-room, "
        "or must I beg?",
        "[He sits.]",
        "ORLA: There is none.",
        "BRAM: Then I shall beg.",
        "ORLA: Do.",
    ]


def test_what_was_left_out_is_counted(read):
    script = read(BOOK)
    assert script.works[0].title == "The Ferry"
    assert {"licence", "front matter", "footnotes", "end matter"} <= set(script.left_out)


def test_a_speech_has_a_source_for_each_line(read):
    speech = read(BOOK).works[0].lines[2]
    first = BOOK.split("\n").index("waiting for you.[1]")
    assert [(source.text, source.line) for source in speech.sources] == [
        ("You are late, and the whole house has been", first),
        ("waiting for you.", first + 1),
    ]


def test_plays_in_one_file_keep_their_own_casts(read):
    second = TALK.replace("ORLA", "PIKE").replace("BRAM", "DACE")
    text = f"THE FERRY\n\nCHARACTERS\n\nORLA, a widow\n{TALK}\n\n\n"
    text += f"THE POND\n\nCHARACTERS\n\nPIKE, a cook\n{second}"
    casts = {
        work.title: {line.speaker for line in work.lines if hasattr(line, "speaker")}
        for work in read(text).works
    }
    assert casts == {"THE FERRY": {"ORLA", "BRAM"}, "THE POND": {"PIKE", "DACE"}}


def test_verse_with_abbreviated_cues_and_hanging_indents(outline):
    assert outline("""
        ACT I. SCENE I.
        A heath.

        Enter Gloster, Cordelia and Albany.

          Glou. The night is long, and I am far from home.
            Farewell. I shall not see the morning come.
          Cor. Stay, sir.
          Alb. Let him go.                                       Exit.
          Glou. I go.
          Cor. Alas!
            Farewell. And take my lantern for the road.
          Alb. Come in.
                                                                Exeunt.
    """) == [
        "# ACT I. SCENE I. A heath.",
        "[Enter Gloster, Cordelia and Albany.]",
        "GLOSTER: The night is long, and I am far from home. Farewell. "
        "I shall not see the morning come.",
        "CORDELIA: Stay, sir.",
        "ALBANY: Let him go.",
        "[Exit.]",
        "GLOSTER: I go.",
        "CORDELIA: Alas! Farewell. And take my lantern for the road.",
        "ALBANY: Come in.",
        "[Exeunt.]",
    ]


def test_a_speech_resumes_after_an_entrance(outline):
    assert outline("""
        KING.
        Give me my robe, for I will go.                     10

         Enter Page.

        And look where my boy is come to fetch me.

        PAGE.
        My lord.      [Exit.

        KING. PAGE.
        Away!

        KING.
        So.
    """) == [
        "KING: Give me my robe, for I will go. And look where my boy is come to fetch me.",
        "[Enter Page.]",
        "PAGE: My lord.",
        "[Exit.]",
        "KING AND PAGE: Away!",
        "KING: So.",
    ]


def test_centred_names_over_their_speeches(outline):
    speech = "                ORLA.\n\n[Softly.] Come in.\n\n                BRAM.\n\nI am in.\n\n"
    assert outline("ACT FIRST.\n\n" + speech * 2)[1:3] == [
        "ORLA (Softly.): Come in.",
        "BRAM: I am in.",
    ]


def test_slips_of_the_printer(outline):
    text = "Orla. Sit.\n\nBram. No.\n\n" * 3 + textwrap.dedent("""\
        Orla, Why will you not?

        Bram: I prefer to stand [he sways]?

        Several voices. Sit down!

        Orla.--and be quiet.   }
    """)
    assert outline(text)[6:] == [
        "ORLA: Why will you not?",
        "BRAM: I prefer to stand?",
        "[he sways]",
        "SEVERAL VOICES: Sit down!",
        "ORLA: --and be quiet.",
    ]


def test_a_long_opening_direction_is_no_parenthetical(outline):
    action = (
        "Crosses to the window, draws the curtain, and stands for a long time looking at the river."
    )
    assert outline(f"ORLA. [{action}] Rain.\n\nBRAM. Yes.\n\nORLA. [Nods.]\n") == [
        f"[ORLA c{action[1:]}]",
        "ORLA: Rain.",
        "BRAM: Yes.",
        "[ORLA nods.]",
    ]


def test_spoken_brackets_stay_spoken(outline):
    text = "ORLA: He is (I am sorry to say) a goat.\nBRAM: He is (points) that one.\n"
    assert outline(text) == [
        "ORLA: He is (I am sorry to say) a goat.",
        "BRAM: He is that one.",
        "[points]",
    ]


def test_names_abbreviated_in_two_parts(outline):
    text = "_Sec. Cit._ One word.[2671]\n\n_Q. Mar._ Away!\n\n_Sec. Cit._ Why?\n\n_Q. Mar._ Go.\n"
    assert outline(text)[:2] == ["SEC. CIT: One word.", "Q. MAR: Away!"]


def test_cues_with_dashes_among_cues_with_stops(outline):
    text = "ORLA. Sit.\n\nBRAM. No.\n\n" * 2 + "PIKE -- [bowing.] -- God save you.\n"
    assert outline(text)[-1] == "PIKE (bowing.): God save you."


def test_a_song_under_its_label(outline):
    song = "\n        SONG--PIKE.\n\n     I am the ferryman,\n     Old and grey.\n"
    text = "ORLA.  Sit.\nBRAM.  No.\n" * 2 + song
    assert outline(text)[-1] == "PIKE: I am the ferryman, Old and grey."


def test_underlined_headings_and_cues_without_marks(outline):
    text = "ACT 1\n=====\n\nORLA  Who's there?\n\nBRAM, [aside]\nNot I.\n\nORLA\nSpeak.\n"
    assert outline(text) == [
        "# ACT 1",
        "ORLA: Who's there?",
        "BRAM (aside): Not I.",
        "ORLA: Speak.",
    ]


def test_a_russian_plays_cast_list_and_entrances(outline):
    talk = "Маша. Где ключ?\n\nДоктор. Не знаю.\n\nВходит Лёля.\n\nЛёля. Вот он.\n\n"
    front = "ДЕЙСТВУЮЩИЕ ЛИЦА\n\nМаша, дочь помещика.\nЛёля.\nДоктор.\n\nДЕЙСТВИЕ ПЕРВОЕ\n\n"
    lines = ["МАША: Где ключ?", "ДОКТОР: Не знаю.", "[Входит Лёля.]", "ЛЁЛЯ: Вот он."]
    assert outline(front + talk * 2) == ["# ДЕЙСТВИЕ ПЕРВОЕ", *lines * 2]
