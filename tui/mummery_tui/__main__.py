"""Starts the `mummery` process. Nothing slow is imported until Ctrl+C can be answered."""

import gc
import os
import sys


def start() -> None:
    """Run the command line."""
    # Imports and corpora make many objects and little garbage.
    gc.set_threshold(100_000)
    # Our matrices are small: starting a thread for each core costs more than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from mummery_tui.cli.main import main

        main(prog_name="mummery")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # spares the collection at exit


if __name__ == "__main__":
    start()
