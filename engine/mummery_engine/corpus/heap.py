"""Hands freed memory back to the system."""

import ctypes
import sys


def trim_heap() -> None:
    """Release the holes in the heap, which glibc would keep: 150 MB after ten million words."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
