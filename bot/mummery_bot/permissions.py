"""What the bot must be allowed to do in a channel."""

import discord

TO_READ = discord.Permissions(view_channel=True, read_message_history=True)
TO_REACT = TO_READ | discord.Permissions(add_reactions=True)
# Only the daily scene needs these: a reply to a command is always allowed.
TO_POST = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True
)


def lacking(needed: discord.Permissions, granted: discord.Permissions) -> str:
    """Name the missing permissions as Discord's settings do, or return "" if there are none."""
    names = [name for name, missing in needed & ~granted if missing]
    titles = (name.replace("read_messages", "view_channel").replace("_", " ") for name in names)
    return ", ".join(titles).title()
