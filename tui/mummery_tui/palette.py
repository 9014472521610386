"""A steady colour for each speaker, in the terminal and the TUI alike."""

from zlib import crc32

# Mid-tones, which can be read on dark and light backgrounds. Neighbours differ most in hue.
COLOURS = (
    "#e0605a",
    "#2f9fd0",
    "#b8860b",
    "#a878e8",
    "#3aa655",
    "#d862b0",
    "#14a398",
    "#d9772b",
    "#6f8cf0",
    "#869a1f",
)


class Palette:
    """A name chooses its own colour, and moves on only if another speaker here has taken it."""

    def __init__(self) -> None:
        self._given: dict[str, str] = {}

    def colour(self, speaker: str) -> str:
        """Return the speaker's colour as `#rrggbb`, the same one every time."""
        if speaker not in self._given:
            first = crc32(speaker.encode(errors="replace")) % len(COLOURS)
            taken = list(self._given.values())
            self._given[speaker] = min(COLOURS[first:] + COLOURS[:first], key=taken.count)
        return self._given[speaker]
