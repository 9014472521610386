"""What is timed. A driver offers a feature by having a method named after its action."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

MILLION = 1_000_000
CORPUS = "sample"  # the name that the text is installed under
SERIES = "marigold"
TYPED = "I don't "

TRANSCRIPT = "transcript.txt"


class Reach(NamedTuple):
    """The most words that an abridged run gives a feature, by the kind of interface."""

    library: float
    front_end: float


QUICK = Reach(math.inf, math.inf)
SLOW = Reach(math.inf, MILLION)
SLOWER = Reach(MILLION, MILLION)
SLOWEST = Reach(MILLION, MILLION / 10)

IMPORTS = {  # each with its writer's name in `tests.reading.writers`
    "a transcript": (TRANSCRIPT, SLOW),
    "a printed play": ("play.txt", SLOWER),
    "a screenplay": ("screenplay.txt", SLOWER),
    "Fountain": ("script.fountain", SLOWER),
    "FDX": ("script.fdx", SLOWER),
    "Markdown": ("transcript.md", SLOWER),
    "HTML": ("wiki.html", SLOWER),
    "CSV": ("lines.csv", SLOWER),
    "TEI": ("play.xml", SLOWER),
    "SRT": ("film.srt", SLOWER),
    "WebVTT": ("film.vtt", SLOWER),
    "ASS": ("film.ass", SLOWER),
    "Word": ("transcript.docx", SLOWEST),
    "Excel": ("lines.xlsx", SLOWEST),
    "PDF": ("screenplay.pdf", SLOWEST),
}
EXPORTS = {
    "text": ("text", SLOW),
    "JSON": ("json", SLOWER),
    "Fountain": ("fountain", SLOWER),
    "FDX": ("fdx", SLOWER),
    "HTML": ("html", SLOWER),
    "PDF": ("pdf", SLOWEST),
}


@dataclass(frozen=True)
class Feature:
    """A row of the tables."""

    name: str
    action: str
    options: Mapping[str, Any] = field(default_factory=dict)
    reach: Reach = QUICK
    sized: bool = True  # whether the text makes any difference to it


def features(subject: str, cast: tuple[str, ...]) -> list[Feature]:
    """Return every feature, steered by a word and by characters that the text has."""
    return [
        Feature("Compile, and a first scene", "compile", reach=SLOW),
        Feature("A `reply` scene", "scene"),
        Feature("A scene with `--about`", "scene", {"about": subject}),
        Feature("A scene with `--cast`", "scene", {"cast": cast}),
        *(
            Feature(f"A `{method}` scene", "scene", {"method": method})
            for method in ("plain", "byline", "scriptlist")
        ),
        Feature("A scene blended with the series", "scene", {"corpus": (CORPUS, SERIES)}),
        Feature("A play", "play"),
        Feature("Reroll a line", "reroll"),
        Feature("Answer a line", "answer"),
        Feature("Suggest next words", "next_words", {"speaker": cast[0]}),
        Feature("Suggest characters", "characters"),
        Feature("A blind trial", "trial"),
        Feature("A vote", "vote"),
        Feature("The ratings report", "ratings"),
        Feature("The experiment, 5 scripts a cell", "experiment", {"scripts": 5}, reach=SLOW),
        *(
            Feature(f"Import {name}", "add", {"writer": writer}, reach)
            for name, (writer, reach) in IMPORTS.items()
        ),
        *(
            Feature(f"Export the corpus as {name}", "export_corpus", {"format": format}, reach)
            for name, (format, reach) in EXPORTS.items()
        ),
        *(
            Feature(f"Export a scene as {name}", "export", {"format": format}, sized=False)
            for name, (format, _) in EXPORTS.items()
        ),
        *(
            Feature(f"A `{method}` story", "story", {"method": method}, sized=False)
            for method in ("planned", "classic")
        ),
        Feature("No work: `--version`, or an unused key", "nothing", sized=False),
    ]
