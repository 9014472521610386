"""Transcripts as fans, wikis and meeting tools type them."""

import pytest


def test_bare_directions_and_cuts(outline):
    assert outline("""
        EXT. NORTH WALL - NIGHT

        Snow falls. JON climbs the last steps.

        JON SNOW: Who goes there?

        ARYA: Only me.

        The gate bursts open!

        CUT TO: THE GREAT HALL

        Jon (V.O.): We should have listened.

        CUT TO:

        ARYA (whispering): You never do. [She leaves.] Never.

        JON: Wait.
    """) == [
        "# EXT. NORTH WALL - NIGHT",
        "[Snow falls. JON climbs the last steps.]",
        "JON: Who goes there?",
        "ARYA: Only me.",
        "[The gate bursts open!]",
        "# THE GREAT HALL",
        "JON: We should have listened.",
        "ARYA (whispering): You never do. Never.",
        "[She leaves.]",
        "JON: Wait.",
    ]


def test_credits_and_scene_notes_of_a_sitcom(outline):
    assert outline("""
        The One With the Goat
        Written by: The Harbour Players
        Transcribed by: a fan
        Air date: 3 May

        [Scene: The boathouse, Orla and Bram are there.]

        Orla: There's nothing to tell! (Pause) It's just a goat.
        Bram: (sarcastic) Right.
        Opening Credits
        Scene: The jetty.
        Old woman: Is this yours?
        Orla and Bram: No!
        Orla reads the sign: no goats.
        Bram: *sighs* I *told* you.
        End
    """) == [
        "# Scene: The boathouse, Orla and Bram are there.",
        "ORLA: There's nothing to tell! It's just a goat.",
        "[Pause]",
        "BRAM (sarcastic): Right.",
        "# Scene: The jetty.",
        "OLD WOMAN: Is this yours?",
        "ORLA AND BRAM: No!",
        "[Orla reads the sign: no goats.]",
        "BRAM (sighs): I told you.",
    ]


def test_places_in_square_brackets(outline):
    assert outline("""
        [Bridge]

        VOLE: Report.
        QUILL [OC]: The engines are sulking, sir, and I have tried all that the
        manual has to offer.
        (The lights dim.)

        [Engine room]

        VOLE: Try again.
        (Quill kicks the casing.)

        [Bridge]

        QUILL: Better.
    """) == [
        "# Bridge",
        "VOLE: Report.",
        "QUILL: The engines are sulking, sir, and I have tried all that the manual has to offer.",
        "[The lights dim.]",
        "# Engine room",
        "VOLE: Try again.",
        "[Quill kicks the casing.]",
        "# Bridge",
        "QUILL: Better.",
    ]


@pytest.mark.parametrize(
    "row",
    [
        "[00:01:12] {}: {}",
        "12:30 {}: {}",
        "{} (00:14): {}",
        "{} [10:41]: {}",
        "7. {}: {}",
        "- {}: {}",
        ">> {}: {}",
        "{} : {}",
        "{}:{}",
        "    {}:    {}",
        '{}: "{}"',
        "<{}> {}",
        "[{}] {}",
        "**{}**: {}",
        ":'''{}:''' {}",
        "_{}._ {}",
        "={}.= {}",
        "{}--{}",
        "{}.--{}",
        "{}\n\n{}\n",
        "{}  0:12\n{}\n",
        "{}: [00:01:12] {}",
        "{}: (01:12) {}",
        "{}: {} [00:01:12]",
        "12/03/2021, 10:41 - {}: {}",
        "12.03.21, 10:41 - {}: {}",
        "[3/12/21, 9:41:07\u202fPM] {}: {}",
        "2021-03-12 10:41:07 {}: {}",
        "{} — Today at 9:41 PM\n{}",
        "{} — 03/12/2021 9:41 PM\n{}",
        "{}, [12.03.21 10:41]\n{}\n",
        "[12/03/2021 10:41] {}\n{}\n",
        "[{}] 10:41:07\n{}\n",
        "10:41:07 From {} to Everyone:\n\t{}",
        "{}  0:12  \n{}\n",
        "{} 9:41 AM\n{}",
        "{}, 9:41 PM\n{}\n",
        "{} - 00:12\n{}\n",
        "{} — 00:12\n{}\n",
        "[9:41 PM]{}: {}",
        "[Yesterday 9:41 AM] {}\n{}",
        "[00:10:00 - 00:10:30] {}: {}",
        "[00:10.000 --> 00:10.900] {}: {}",
        "00:00:10:02 - 00:00:10:20\n{}\n{}\n",
        "Mar 12, 2024  9:41:07 PM\n{}\n{}\n",
        "{}\n{}\nMar 12, 2024 9:41:07pm\n",
        "Tue, 12/03/2024\n21:41\t{}\t{}",
        "21:41:07\t From  {} : {}",
        "12/3/24, 9:41 p. m. - {}: {}",
        "12.3.2024 klo 21.41 - {}: {}",
        "[21:41, 12/03/2024] {}: {}",
        "{}. – {}",
        "{}.- {}",
        "{}「{}」",
        "0:0:1.5 --> 0:0:3.0\n{}\n{}\n",
    ],
)
def test_decorated_cues(outline, row):
    talk = [("Orla", "Meet me at 10:30."), ("Bram", "Why?"), ("Orla", "Goats."), ("Bram", "Fine.")]
    text = "\n".join(row.format(*turn) for turn in talk)
    assert outline(text) == [f"{name.upper()}: {words}" for name, words in talk]


def test_a_time_that_is_spoken_is_kept(outline):
    text = "ORLA:\tWhen?\nBRAM:\t10:30\nORLA:\tAnd the goat?\n\n11:15 if you like.\n\nBRAM:\tFine."
    assert outline(text)[1:3] == ["BRAM: 10:30", "ORLA: And the goat? 11:15 if you like."]


def test_a_transcribers_marks(outline):
    assert outline("""
        Orla: On the [inaudible 00:00:32] roof? [crosstalk]

        Bram: <laughs> Yes.

        [COMMERCIAL]

        -- Later, on the jetty --

        Orla: ::sighs:: Fine.

        Transcribed by a machine
    """) == [
        "ORLA: On the roof?",
        "BRAM (laughs): Yes.",
        "[Later, on the jetty]",
        "ORLA (sighs): Fine.",
    ]


def test_a_school_play_with_effects_and_page_numbers(outline):
    assert outline("""
        Troll:\tWho is there?
        Lights: Dim to blue
        Goat:\tOnly me.

        Page 1 of 2

        SOUND: A SPLASH
        Troll:\tHelp!
    """) == [
        "TROLL: Who is there?",
        "[Lights: Dim to blue]",
        "GOAT: Only me.",
        "[SOUND: A SPLASH]",
        "TROLL: Help!",
    ]


def test_a_title_in_a_bracketed_cue(outline):
    assert outline("[Dr. Vole] Breathe in.\n[Orla] Must I?") == [
        "DR. VOLE: Breathe in.",
        "ORLA: Must I?",
    ]


def test_abbreviations_are_neither_speakers_nor_ends(outline):
    assert outline("""
        INT. KITCHEN - NIGHT

        SGT. PIKE: Ask Mrs. Dace for the R.S.V.P. by 6 p.m. sharp.
        MRS. DACE: Tell Sgt. Pike it is lost.

        EXT. YARD - DAWN

        SGT. PIKE: Then Mr. Roach may walk.
    """)[1:3] == [
        "SGT. PIKE: Ask Mrs. Dace for the R.S.V.P. by 6 p.m. sharp.",
        "MRS. DACE: Tell Sgt. Pike it is lost.",
    ]


def test_a_speech_goes_on_in_a_new_paragraph(outline):
    assert (
        outline("""
        ORLA: I have two things to say.

        The first is that you are late.

        BRAM: And the second?

        ORLA: I forget.
    """)[0]
        == "ORLA: I have two things to say. The first is that you are late."
    )


def test_names_with_digits_and_other_scripts(outline):
    text = (
        "GUARD #1: Halt.\nR2-D9: Beep.\n小明：你好。\ncool_cat: hi\nGUARD #2: Pass.\nO'NEIL: Ta.\n"
    )
    speakers = [line.partition(":")[0] for line in outline(text)]
    assert speakers == ["GUARD #1", "R2-D9", "小明", "COOL_CAT", "GUARD #2", "O'NEIL"]


def test_mentions_and_markup_stay_text(outline):
    text = "CRIER: Fetch <@111>, @everyone & <b>you</b>.\nBAKER: It is 2 * 3, f**k_it.\n"
    assert outline(text) == text.splitlines()


def test_a_wiki_page_without_its_clutter(read, outline):
    page = """
        <html><head><title>The Goat/Transcript</title><script>var a = "X: y";</script></head>
        <body><div class="menu">Explore: all pages</div>
        <div class="mw-parser-output">
        <div id="toc"><ul><li>Act 1</li><li>Trivia</li></ul></div>
        <p>This is a transcript of the episode.</p>
        <h2><span>Act 1</span><span class="mw-editsection">[edit]</span></h2>
        <dl><dd>[<i>The boathouse door opens.</i>]</dd>
        <dd><b><a href="/Orla">Orla</a></b>: Who&#39;s there?<sup>[1]</sup></dd>
        <dd><b>Bram:</b> [<i>muffled</i>] It is <i>only</i> me, and I have
        Brought the goat&#x202e;.</dd></dl>
        <p><b>Orla:</b> Oh.<br><b>Bram:</b> Yes.</p>
        <h2>Trivia</h2><ul><li>Goof: the goat changes colour.</li></ul>
        <table class="navbox"><tr><td>Season 1</td><td>The Goat</td></tr></table>
        </div></body></html>
    """
    assert outline(page, "page.html") == [
        "# Act 1",
        "[The boathouse door opens.]",
        "ORLA: Who's there?",
        "BRAM (muffled): It is only me, and I have Brought the goat.",
        "ORLA: Oh.",
        "BRAM: Yes.",
    ]


def test_markdown_with_front_matter_links_and_a_table(read, outline):
    text = """
        ---
        title: The Goat
        tags: drama
        ---
        # The Goat

        ## The boathouse

        > **Orla** *(softly)*: See [the map](http://example.com/map).
        > **Bram**: I can\\'t.

        | Character | Line |
        |---|---|
        | Orla | Look harder. |
        | Bram | No. |
    """
    assert outline(text, "a.md") == [
        "# The boathouse",
        "ORLA (softly): See the map.",
        "BRAM: I can't.",
        "ORLA: Look harder.",
        "BRAM: No.",
    ]


def test_an_old_page_with_open_tags_loses_nothing(outline):
    talk = "<font size=2>ORLA: Row.<br><font size=2>BRAM: No.<br>\n" * 1100
    lines = outline(f"<html><body>{talk}</body></html><p>ORLA: Please.", "a.html")
    assert (len(lines), lines[-1]) == (2201, "ORLA: Please.")


def test_a_cell_with_a_break_and_a_control_character(outline):
    page = "<table><tr><td>Orla</td><td>Row<br>on&#1;.</td></tr><tr><td>Bram</td><td>No.</td></tr>"
    assert outline(page, "a.html") == ["ORLA: Row on.", "BRAM: No."]
