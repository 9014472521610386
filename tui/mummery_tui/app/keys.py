"""Every key that can be remapped. The footer, the help and the palette are all made from these."""

from textual.binding import Binding


def _key(
    keys: str, name: str, label: str, help: str, *, action: str = "", show: bool = True
) -> Binding:
    return Binding(keys, action or name, label, show=show, tooltip=help, id=name)


def _room(keys: str, name: str, label: str, help: str) -> Binding:
    return _key(keys, name, label, help, action=f"switch_mode('{name}')", show=False)


SELECTED = [
    _key("r", "reroll", "Reroll", "Write the selected line again"),
    _key("a", "alternatives", "Alternatives", "Choose among other lines"),
    _key("e", "edit", "Edit", "Change the words yourself"),
    _key("d,delete", "delete", "Delete", "Take the line out"),
    _key("l", "lock", "Lock", "Keep the line when the rest is rerolled"),
    _key("s", "sources", "Sources", "Show where each phrase came from"),
]
REVISING = [
    _key("u,ctrl+z", "undo", "Undo", "Take back the last change"),
    _key("U,ctrl+y", "redo", "Redo", "Make that change again"),
    _key("R", "reroll_rest", "Reroll rest", "Reroll every line that isn't locked"),
    _key("i", "improvise", "Improvise", "Play a part, and the others answer"),
]
PLAYING = [
    _key("space", "pause", "Pause", "Pause or go on"),
    _key("f", "finish", "Finish", "Skip to the end"),
    _key("plus,equals_sign", "faster", "Faster", "Raise the pace", show=False),
    _key("minus", "slower", "Slower", "Lower the pace", show=False),
]
WRITING = [
    _key("n", "new", "New", "Write a new piece"),
    _key("o", "options", "Options", "Set the kind, corpus, subject and cast"),
]
RATING = [
    _key(str(score), f"rate_{score}", f"Rate {score}", meaning, action=f"rate({score})", show=False)
    for score, meaning in enumerate(
        ("Nonsense", "Little sense", "Some sense", "Mostly sensible", "Sensible"), 1
    )
]
SHARING = [
    _key("x", "export", "Export", "Save as PDF, Fountain, HTML and more"),
    _key("y", "copy", "Copy", "Copy the text, also over SSH"),
]
HISTORY = [_key("slash", "search", "Search", "Search the history")]
CORPORA = [
    _key("a", "add_corpus", "Add your own", "Add a file or folder as a corpus"),
    _key("m", "blend", "Blend", "Mix a corpus into the one on stage"),
    _key("x", "stop_fetching", "Stop", "Stop a download"),
    _key("d,delete", "remove_corpus", "Remove", "Remove an added or fetched corpus"),
]
BLIND = [_key("n", "skip_trial", "Skip", "Pass over a blind trial")]
ROOMS = [
    _room("escape,f2", "stage", "Stage", "Back to the stage"),
    _room("h,f3", "history", "History", "Every piece, edits included"),
    _room("c,f4", "corpora", "Corpora", "Browse, fetch and add texts"),
    _room("b,f5", "blind", "Blind test", "Rate scenes without knowing the method"),
    _room("v,f6", "ratings", "Ratings", "The votes, as a table and charts"),
]
GENERAL = [
    _key("question_mark,f1", "help", "Help", "Show the keys", show=False),
    _key("ctrl+p", "command_palette", "Commands", "Find any command by name", show=False),
    _key("t", "toggle_dark", "Light or dark", "Switch between light and dark", show=False),
    _key("q,ctrl+c", "quit", "Quit", "Leave; everything is saved"),
]

SECTIONS = {
    "Writing": [*WRITING, *PLAYING],
    "Reworking (select a line with ↑ ↓ or a click)": [*SELECTED, *REVISING],
    "Keeping": [*SHARING, *RATING],
    "Screens": ROOMS,
    "On those screens": [*HISTORY, *CORPORA, *BLIND],
    "Everywhere": GENERAL,
}
NAMED = {str(key.id): key for section in SECTIONS.values() for key in section}

# A narrow footer drops entries from the end of this order. Keys that aren't named come first.
FOOTER_ORDER = (
    *(key.id for key in (*HISTORY, *CORPORA, *BLIND, *SELECTED)),
    *("undo", "redo", "new", "pause", "finish", "options", "improvise", "export"),
    *("reroll_rest", "copy", "quit"),
)
