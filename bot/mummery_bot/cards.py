"""An embed that keeps within Discord's limits, with the whole text attached if it must be cut."""

from collections.abc import Sequence
from io import BytesIO

import discord
from msgspec import Struct

from mummery_bot.markdown import clipped, leading, length, literal

_COLOUR = 0xB8860B
_LONGEST_TITLE = 256
_LONGEST_DESCRIPTION = 4096
_GAP = "\n\n"
_CONTINUED = "*The whole text is in the attached file.*"


class Card(Struct, frozen=True):
    """An embed, and the file that goes with it."""

    embed: discord.Embed
    filename: str = ""
    contents: bytes = b""

    def files(self) -> list[discord.File]:
        """Return what to upload. Sending uses a file up, so each attempt needs its own."""
        return [discord.File(BytesIO(self.contents), self.filename)] if self.contents else []


def titled(title: str, description: str) -> discord.Embed:
    """Return an embed in the bot's colour. The title is plain text; the rest is Markdown."""
    return discord.Embed(
        title=literal(title, _LONGEST_TITLE), description=description, colour=_COLOUR
    )


def fitted(title: str, blocks: Sequence[str], filename: str, whole: str) -> Card:
    """Show the blocks of Markdown that fit. If some don't, attach `whole` as well."""
    if length(description := _GAP.join(blocks)) <= _LONGEST_DESCRIPTION:
        return Card(titled(title, description))
    room = _LONGEST_DESCRIPTION - length(_GAP + _CONTINUED)
    shown = leading(blocks, room, _GAP) or [clipped(blocks[0], room)]
    embed = titled(title, _GAP.join([*shown, _CONTINUED]))
    return Card(embed, filename, whole.encode(errors="replace"))
