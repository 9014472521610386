"""Opens the app."""

import gc
import sys

from mummery_engine.engine import Engine
from mummery_engine.settings import Settings


def run(settings: Settings) -> None:
    """Run the app until the user quits."""
    # While a thread compiles, the event loop waits this long each time it needs the interpreter.
    sys.setswitchinterval(0.0005)
    gc.disable()  # a collection would delay the first line; the app turns it on again

    from mummery_tui.app.app import Mummery

    app = Mummery(Engine(settings))
    app.run()
    if app.return_code:
        sys.exit(app.return_code)
