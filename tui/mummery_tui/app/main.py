"""Opens the app."""

import gc
import sys

from mummery_engine.settings import Settings


def run(settings: Settings) -> None:
    """Run the app until the user quits."""
    # Start-up makes many objects and no garbage. The app turns collection on at its first line.
    gc.disable()
    # While a thread compiles, the event loop waits this long each time it needs the interpreter.
    sys.setswitchinterval(0.0005)

    from mummery_engine.engine import Engine
    from mummery_tui.app.app import Mummery

    app = Mummery(Engine(settings))
    app.run()
    if app.return_code:
        sys.exit(app.return_code)
