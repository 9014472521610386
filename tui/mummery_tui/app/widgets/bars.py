"""The rows above and below every screen: tabs to the others, and the keys that work now."""

from textual.binding import Binding
from textual.content import Content
from textual.style import Style
from textual.widget import Widget

from mummery_tui.app import keys
from mummery_tui.app.access import app_of

_ORDER = {name: place for place, name in enumerate(keys.FOOTER_ORDER)}


def button(key: str, label: str, action: str) -> Content:
    """Return a key and its label, which run an action when they are clicked."""
    text = Content.assemble(" ", (key, "bold $text-primary"), f" {label} ")
    return text.stylize(Style.from_meta({"@click": action}))


class _Bar(Widget):
    ALLOW_SELECT = False

    def on_mount(self) -> None:
        self.auto_links = False
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())


class TabBar(_Bar):
    """The app's name, a tab for each screen, and the way to help."""

    def __init__(self, current: str) -> None:
        super().__init__()
        self._current = current

    def render(self) -> Content:
        name = Content.styled(" Mummery ", "bold $text-primary")
        tabs = Content.assemble(name, *(self._tab(str(room.id)) for room in keys.ROOMS))
        spare = self.size.width - tabs.cell_length
        aids = self._tab("command_palette") + self._tab("help")
        if aids.cell_length > spare:
            aids = self._tab("help")
        return tabs + aids.pad_left(max(spare - aids.cell_length, 0))

    def _tab(self, name: str) -> Content:
        binding = keys.NAMED[name]
        key = app_of(self).key_for(name)
        if name == self._current:
            return Content.styled(f" {key} {binding.description} ", "bold reverse $primary")
        return button(key, binding.description, f"app.{binding.action}")


class KeyBar(_Bar):
    """A footer that shows whole entries only, the most useful first, however narrow it is."""

    def render(self) -> Content:
        shown: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show:
                shown.setdefault(active.binding.action, active.binding)
        row = Content()
        for binding in sorted(shown.values(), key=lambda key: _ORDER.get(key.id, -1)):
            press = f"app.simulate_key({binding.key!r})"
            entry = button(self.app.get_key_display(binding), binding.description, press)
            if row.cell_length + entry.cell_length <= self.size.width:
                row += entry
        return row
