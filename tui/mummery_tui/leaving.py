"""Ends the process promptly, though a thread in one long step can't be cancelled."""

import os
import threading

INTERRUPTED = 130  # the exit status that shells give for Ctrl+C
_GRACE_SECONDS = 1.0


def leave_soon(status: int) -> None:
    """Give the work a moment to tidy up, and then leave without it."""
    deadline = threading.Timer(_GRACE_SECONDS, os._exit, [status])
    deadline.daemon = True
    deadline.start()
