"""Gives widgets the running app under its own type."""

from typing import TYPE_CHECKING, cast

from textual.message_pump import MessagePump

if TYPE_CHECKING:
    from mummery_tui.app.app import Mummery


def app_of(node: MessagePump) -> "Mummery":
    """Return the app that a widget or screen belongs to."""
    return cast("Mummery", node.app)
