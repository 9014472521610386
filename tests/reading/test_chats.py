"""Chats, as their programs save them."""


def test_a_chats_own_notices_are_left_out(outline):
    assert outline("""
        12/03/2021, 10:40 - Messages and calls are end-to-end encrypted.
        12/03/2021, 10:41 - Orla: Where is the goat?
        12/03/2021, 10:41 - Bram: <Media omitted>
        12/03/2021, 10:42 - Bram changed the group description
        12/03/2021, 10:42 - Bram: On the roof.
    """) == ["ORLA: Where is the goat?", "BRAM: On the roof."]


def test_whatsapp_senders_may_be_called_anything(read, outline):
    text = (
        "[12/03/2024, 21:10:01] Goats: \u200eMessages and calls are end-to-end encrypted.\n"
        "[12/03/2024, 21:10:02] 🐐 Orla: Dinner at 7:30? \u200e<This message was edited>\n"
        "[12/03/2024, 21:10:03] ~\u202fBram: *yes*\nBringing: bread\n"
        "[12/03/2024, 21:10:04] +44 7700 900123: who is this :(\n"
        "[12/03/2024, 21:10:05] 🐐 Orla: <Médias omis>\n"
        "[12/03/2024, 21:10:06] dad: late\n"
    )
    assert outline(text) == [
        "🐐 ORLA: Dinner at 7:30?",
        "BRAM: yes Bringing: bread",
        "+44 7700 900123: who is this :(",
        "DAD: late",
    ]
    assert [source.line for source in read(text).works[0].lines[1].sources] == [3, 4]


def test_discord_senders_may_be_called_anything(outline):
    assert outline("""
        Orla — Yesterday at 9:41 PM
        when?
        goat_fan.99 — 9:42 PM
        10:30 works
        Plan: bring oars
        🐐 Dace — 9:44 PM
        *waves* me too
    """) == ["ORLA: when?", "GOAT_FAN.99: 10:30 works Plan: bring oars", "🐐 DACE (waves): me too"]


def test_irc_ranks_actions_and_notices(outline):
    assert outline("""
        --- Log opened Tue Mar 12 21:00:01 2024
        21:00 -!- bram has joined #goats
        21:01 <@orla> where is the goat
        21:01 < bram> on the roof
        21:02  * orla sighs
        21:02 <orla> get it down
    """) == ["ORLA: where is the goat", "BRAM: on the roof", "[orla sighs]", "ORLA: get it down"]
