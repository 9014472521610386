"""Subtitles, with speakers and without."""


def srt(*captions):
    return "\n".join(
        f"{n}\n00:00:{n:02},000 --> 00:00:{n:02},900\n{text}\n"
        for n, text in enumerate(captions, 1)
    )


def test_unnamed_voices_alternate_and_sentences_stay_whole(outline, read):
    text = srt(
        "<i>I have been alone for</i>",
        "as long as I can remember...",
        "...and longer.",
        "- Why?\n- {\\an8}Goats.",
        "[door slams\nin the distance]",
        "♪ ♪",
        "Here is the thing: 1984.",
        "Subtitles by the harbour club",
    )
    assert outline(text, "a.srt") == [
        "VOICE 1: I have been alone for as long as I can remember... and longer.",
        "VOICE 2: Why?",
        "VOICE 1: Goats.",
        "[door slams in the distance]",
        "VOICE 2: Here is the thing: 1984.",
    ]
    assert "VOICE 1 and VOICE 2" in read(text, "a.srt").notes[0]


def test_a_rare_label_names_one_sentence(outline):
    text = srt("Hello.", "Hello.", "MAN (on radio): Come in,", "harbour.", "Who is it?", "Nobody.")
    assert outline(text, "a.srt")[2:4] == [
        "MAN (on radio): Come in, harbour.",
        "VOICE 1: Who is it?",
    ]


def test_a_named_voice_holds_the_floor(outline, read):
    text = (
        "WEBVTT - a title\n\nSTYLE\n::cue { color: red }\n\n"
        "intro\n00:01.000 --> 00:02.000 align:left\n"
        "<v.loud Orla Pike>Fish &amp; chips.</v>\n\n00:02.000 --> 00:03.000\nTwice.\n\n"
        "NOTE not spoken\n\n00:03.000 --> 00:04.000\n<v Bram>No.</v> <v Orla Pike>Yes.</v>\n"
    )
    assert outline(text, "a.vtt") == [
        "ORLA PIKE: Fish & chips. Twice.",
        "BRAM: No.",
        "ORLA PIKE: Yes.",
    ]
    assert not read(text, "a.vtt").notes


def test_captions_without_blank_lines_between(outline):
    text = srt("[Orla] Row.", "[Bram] I am.").replace("\n\n", "\n")
    assert outline(text, "a.srt") == ["ORLA: Row.", "BRAM: I am."]


def test_ass_comments_drawings_and_breaks(outline):
    text = r"""
        [Script Info]
        Title: The Ferry

        [Events]
        Format: Layer, Start, End, Style, Actor, MarginL, MarginR, MarginV, Effect, Text
        Comment: 0,0:00:00.00,0:00:01.00,Default,Orla,0,0,0,,Not this.
        Dialogue: 0,0:00:01.00,0:00:02.00,Sign,,0,0,0,,{\p1}m 0 0 l 9 9
        Dialogue: 0,0:00:02.00,0:00:03.00,Default,Orla,0,0,0,,{\i1}Row,{\i0} Bram,\Nrow.
        Dialogue: 0,0:00:03.00,0:00:04.00,Default,Bram,0,0,0,,I\ham.
    """
    assert outline(text, "a.ass") == ["ORLA: Row, Bram, row.", "BRAM: I am."]


def test_a_name_that_ends_like_a_sound(outline):
    text = srt("[Orla] Row, James.", "[James] I am.", "[Orla] Good.", "[Door Slams] Oh.")
    assert outline(text, "a.srt")[1:] == ["JAMES: I am.", "ORLA: Good. Oh.", "[Door Slams]"]
