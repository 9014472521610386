"""Starts the `mummery` process. Nothing slow is imported until Ctrl+C can be answered."""

import gc
import os
import sys
from io import TextIOWrapper

from mummery_tui.leaving import INTERRUPTED


def start() -> None:
    """Run the command line."""
    _tune()
    _mend_streams()
    try:
        from mummery_tui.cli.main import main

        main(prog_name="mummery")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:
        sys.stdout = None  # or what could not be written is tried again at exit
        sys.exit(
            f"Error: Can't use {error.filename or 'the output'}: {error.strerror or error}. "
            "Check its place and permissions, and that the disk has room."
        )
    finally:
        gc.freeze()  # spares the collection at exit


def _tune() -> None:
    # Imports and corpora make many objects and little garbage.
    gc.set_threshold(100_000)
    # Our matrices are small: starting a thread for each core costs more than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _mend_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by whatever started us
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115, PTH123
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # for a terminal that lacks some letters


if __name__ == "__main__":
    start()
