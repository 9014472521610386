"""Fountain, Final Draft, indented screenplays and TEI."""

from tests.reading import writers

PAGED = """
                          THE FERRY

                          Written by

                      The Harbour Players

     FADE IN:

1    INT. BOATHOUSE - NIGHT                                  1

     ORLA (40s) coils a rope. She has done this            *
     before.

                           ORLA (V.O.)
                     (to herself, and not
                      for the first time)
               The ferry leaves at dusk and
                           (MORE)

                                                     (CONTINUED)
\f                                                            2.
1    CONTINUED:                                              1

                           ORLA (CONT'D)
               I mean to be on it.

                           BRAM (O.S.)
               How many goats?
                     (beat)
               42.

                                                     CUT TO:

2    EXT. JETTY - DAWN                                       2

                ORLA                          BRAM
          Jump, you fool,               I would rather
          jump!                         not.

     They jump.
"""


def test_page_furniture_is_dropped_and_split_speeches_joined(outline, read):
    expected = [
        "# INT. BOATHOUSE - NIGHT",
        "[ORLA (40s) coils a rope. She has done this before.]",
        "ORLA (to herself, and not for the first time): "
        "The ferry leaves at dusk and I mean to be on it.",
        "BRAM: How many goats? 42.",
        "[beat]",
        "# EXT. JETTY - DAWN",
        "ORLA: Jump, you fool, jump!",
        "BRAM: I would rather not.",
        "[They jump.]",
    ]
    assert outline(PAGED) == expected
    assert read(PAGED).works[0].title == "THE FERRY"
    bold = PAGED.replace("ORLA (V.O.)\n", "<b>ORLA (V.O.)\n</b>")
    assert (
        outline(writers.page(f"<table><tr><td><pre>{bold}</pre></td></tr></table>"), "a.html")
        == expected
    )
    single = PAGED[: PAGED.index("2    EXT")].replace("\f", "")
    assert outline(writers.pdf(single), "a.pdf") == expected[:5]


def test_fountain_marks(outline):
    text = r"""
        Title: _The Ferry_
        Author: The Harbour Players

        # Act one
        = They set out.

        .THE BOATHOUSE #1#

        !SPLASH
        A **very *wet* goat** [[too wet?]]climbs out. /* Cut:

        BRAM
        Not this. */

        @McPike (on the phone)
        Dial \*69 [now].
        ~And sing

        ORLA (CONT'D) ^
        (dryly)
        No.

        > FADE TO GREEN.
    """
    assert outline(text, "a.fountain") == [
        "# THE BOATHOUSE",
        "[SPLASH A very wet goat climbs out.]",
        "MCPIKE (on the phone): Dial *69 [now]. And sing",
        "ORLA (dryly): No.",
    ]


def test_a_transcript_named_as_fountain(outline):
    assert outline("A: One.\nB: Two.\nA: Three.\n", "a.fountain") == [
        "A: One.",
        "B: Two.",
        "A: Three.",
    ]


def test_final_draft_runs_notes_and_dual_dialogue(outline):
    text = """<FinalDraft><Content>
        <Paragraph Type="Action"><ScriptNote><Paragraph><Text>Fix</Text></Paragraph></ScriptNote>
          <Text>A go</Text><Text Style="Bold">at.</Text></Paragraph>
        <Paragraph><DualDialogue>
          <Paragraph Type="Character"><Text>Orla (O.S.)</Text></Paragraph>
          <Paragraph Type="Dialogue"><Text>Out&#x202e;!</Text></Paragraph>
        </DualDialogue></Paragraph>
        <Paragraph Type="Transition"><Text>CUT TO:</Text></Paragraph>
        </Content></FinalDraft>"""
    assert outline(text, "a.fdx") == ["[A goat.]", "ORLA: Out!"]


def test_tei_verse_notes_and_names(outline):
    text = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><listPerson>
        <person xml:id="orla"><persName>Orla</persName></person>
        <person xml:id="bram"><persName>Bram Pike</persName></person></listPerson></teiHeader>
        <text><front><p>A preface.</p></front><body><div><head>Act I</head><div><head>Scene 1</head>
        <sp who="#orla"><speaker>Orl.</speaker><lg><l>The night<note>Or day.</note>
        is long,</l><l>and
        cold. <stage>[Shivers.]</stage></l></lg></sp>
        <sp who="#bram"><l><w>So</w>
        <c> </c>
        <w>it</w>
        <pc>.</pc></l></sp>
        <sp who="#orla"><speaker>Orl.</speaker><stage>leaves.</stage></sp>
        </div></div></body></text></TEI>"""
    assert outline(text, "a.xml") == [
        "# Act I. Scene 1",
        "ORLA: The night is long, and cold.",
        "[Shivers.]",
        "BRAM PIKE: So it.",
        "[ORLA leaves.]",
    ]


def test_fountain_with_bold_action_is_not_markdown(outline):
    text = "**Bang.**\n\n**Crash.**\n\n**Thud.**\n\n@McBram\nRow. [[too curt?]]\n"
    assert outline(text, "a.fountain") == ["[Bang.]", "[Crash.]", "[Thud.]", "MCBRAM: Row."]


def test_a_numbered_screenplay_that_lost_its_indents(outline):
    assert outline("""
        1   INT. BOATHOUSE - NIGHT   1

        ORLA
        You're late.

        BRAM
        A little.

        2   OMITTED   2

        3A  EXT. JETTY - DAY  3A

        2.

        ORLA
        Row.
    """) == [
        "# INT. BOATHOUSE - NIGHT",
        "ORLA: You're late.",
        "BRAM: A little.",
        "# EXT. JETTY - DAY",
        "ORLA: Row.",
    ]
