"""The app itself: its screens, theme, keys, command palette and handling of errors."""

import gc
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from typing import Any, ClassVar

from textual.app import App, SystemCommand
from textual.binding import BindingType
from textual.screen import Screen
from textual.worker import WorkerFailed

from mummery_engine.engine import Engine
from mummery_tui.app import keys, themes
from mummery_tui.app.failures import explain
from mummery_tui.app.keeper import Keeper
from mummery_tui.app.keyboard import KeyboardApp
from mummery_tui.app.preferences import Preferences, recall, remember
from mummery_tui.app.stage.screen import Stage


def _room(name: str) -> Callable[[], Screen[Any]]:
    return lambda: getattr(import_module(f"mummery_tui.app.rooms.{name}"), name.title())()


class Mummery(KeyboardApp):
    """A writers' room around one engine, which it closes when it ends."""

    TITLE = "Mummery"
    CSS_PATH = "app.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (110, "wide"), (136, "widest")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "short"), (36, "tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [*keys.ROOMS, *keys.GENERAL]
    DEFAULT_MODE = "stage"
    MODES: ClassVar[dict[str, str | Callable[[], Screen[Any]]]] = {
        "stage": Stage,
        **{name: _room(name) for name in ("history", "corpora", "blind", "ratings")},
    }

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine.settings.tui.keys)
        self.engine = engine
        self.keeper = Keeper(engine, self.report)
        self.register_theme(themes.DARK)
        self.register_theme(themes.LIGHT)
        remembered = recall(engine.folders.data).theme
        theme = remembered if remembered in self.available_themes else themes.DARK.name
        # Assigning it would parse every stylesheet twice more before the first line.
        self.set_reactive(App.theme, theme)
        self.stylesheet.set_variables(self.get_css_variables())

    @property
    def stage(self) -> Stage:
        """The stage, whichever screen is showing."""
        stage = self.get_screen_stack("stage")[0]
        assert isinstance(stage, Stage)
        return stage

    def report(self, error: BaseException) -> None:
        """Show a failure, in place of earlier notices so that they can't bury the page."""
        message = explain(error, self.engine.folders.data)
        self.clear_notifications()
        self.notify(message, severity="error", timeout=10, markup=False)

    def on_mount(self) -> None:
        self.watch(self, "theme", self._remember_theme, init=False)

    def on_page_opened(self) -> None:
        if not gc.isenabled():  # see `main.run`
            gc.freeze()
            gc.enable()

    async def on_unmount(self) -> None:
        await self.keeper.settle()
        await self.engine.close()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        active = {each.binding.id: each for each in screen.active_bindings.values()}
        for name, key in keys.NAMED.items():
            if name in active and name != "command_palette":
                run = partial(self.run_action, key.action, active[name].node)
                yield SystemCommand(key.description, f"{key.tooltip} ({self.key_for(name)})", run)
        yield SystemCommand("Theme", "Choose among all the themes", self.action_change_theme)

    def action_toggle_dark(self) -> None:
        self.theme = (themes.LIGHT if self.current_theme.dark else themes.DARK).name

    def action_help(self) -> None:
        from mummery_tui.app.dialogs.help import Help

        self.push_screen(Help())

    async def run_action(self, *action: Any, **where: Any) -> bool:
        try:
            return await super().run_action(*action, **where)
        except Exception as error:
            self.report(error)
            return True

    def _handle_exception(self, error: Exception) -> None:
        # Textual has no public hook for a failed worker, and would end the app.
        if isinstance(error, WorkerFailed):
            self.report(error.error)
        else:
            super()._handle_exception(error)

    def _remember_theme(self, theme: str) -> None:
        remember(self.engine.folders.data, Preferences(theme))
