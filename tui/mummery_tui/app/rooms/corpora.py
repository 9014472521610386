"""The corpora that are here or can be fetched, each with a look at its cast."""

from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.events import Click
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from mummery_engine.errors import MummeryError
from mummery_engine.library.catalogue import catalogue
from mummery_engine.library.listing import Entry
from mummery_tui.app import keys
from mummery_tui.app.access import app_of
from mummery_tui.app.dialogs.add_corpus import AddCorpus
from mummery_tui.app.dialogs.picker import Picker
from mummery_tui.app.widgets import gauges
from mummery_tui.app.widgets.bars import KeyBar, TabBar
from mummery_tui.app.widgets.summary import describe, titles
from mummery_tui.phrasing import harmless

_NAME_WIDTH = 17


class Corpora(Screen[None]):
    """A download goes on while other screens are showing."""

    CSS_PATH = "rooms.tcss"
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "use", "Write from it", priority=True),
        Binding("enter", "fetch", "Fetch", priority=True),
        *keys.CORPORA,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._entries: dict[str, Entry] = {}
        self._described: dict[Entry, Content] = {}
        self._fetching = ""
        self._list = OptionList(classes="index", compact=True)
        self._details = Static(id="details")
        self._download = Static(id="download")
        self._preview = Vertical(VerticalScroll(self._details), self._download, classes="pane")

    def compose(self) -> ComposeResult:
        yield TabBar("corpora")
        with Horizontal():
            with Vertical(id="index", classes="pane") as index:
                index.border_title = "Corpora"
                yield self._list
            yield self._preview
        yield KeyBar()

    def on_mount(self) -> None:
        self._load()

    @property
    def _entry(self) -> Entry:
        option = self._list.highlighted_option
        return self._entries[str(option.id)] if option else Entry("", None, "bundled", "")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        entry = self._entry
        return {
            "use": entry.ready and entry.kind is not None,
            "blend": entry.ready and entry.kind == "script",
            "fetch": entry.state == "fetchable" and not self._fetching,
            "stop_fetching": bool(self._fetching),
            "remove_corpus": entry.state in ("installed", "unusable"),
        }.get(action, True)

    def action_use(self, blend: bool = False) -> None:
        self.app.switch_mode("stage")
        app_of(self).stage.write_from(self._entry.name, self._entry.kind == "tales", blend)

    def action_blend(self) -> None:
        self.action_use(blend=True)

    @work(group="fetch")
    async def action_fetch(self) -> None:
        name = self._fetching = self._entry.name
        self._report(f"Fetching {name}", 0, 0)
        self.refresh_bindings()
        try:
            await app_of(self).engine.library.fetch(name, self._report)
        finally:
            self._fetching = ""
            self._download.update()
            self.refresh_bindings()
        self.app.notify(f"{name} is ready to write from.", markup=False)
        self._load(name)

    def action_stop_fetching(self) -> None:
        self.workers.cancel_group(self, "fetch")

    @work
    async def action_add_corpus(self) -> None:
        if name := await self.app.push_screen_wait(AddCorpus()):
            self._load(name)

    @work
    async def action_remove_corpus(self) -> None:
        name = self._entry.name
        choices = [Content("Keep it"), Content("Remove Mummery's copy; your own files stay")]
        if await self.app.push_screen_wait(Picker(f"Remove {name}?", choices)):
            await app_of(self).engine.library.remove(name)
            self._described.clear()
            self._load(name)

    @on(Click, "OptionList")
    def _clicked(self, event: Click) -> None:
        if event.chain == 2:
            self.app.simulate_key("enter")

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()
        self._show(self._entry)

    @work(exclusive=True, group="load")
    async def _load(self, chosen: str = "") -> None:
        entries = await app_of(self).engine.library.list()
        self._entries = {entry.name: entry for entry in entries}
        here = [_option(entry) for entry in entries if entry.state != "fetchable"]
        away = [_option(entry) for entry in entries if entry.state == "fetchable"]
        self._list.set_options([_heading("Ready"), *here, _heading("\nTo fetch"), *away])
        first = chosen if chosen in self._entries else entries[0].name
        self._list.highlighted = self._list.get_option_index(first)

    @work(exclusive=True, group="show")
    async def _show(self, entry: Entry) -> None:
        self._preview.border_title = Content(entry.name)
        about = Content(f"{entry.about}\n\n")
        self._details.update(about + Content.styled("Reading…", "$foreground-muted"))
        if entry not in self._described:
            self._described[entry] = await self._describe(entry)
        self._details.update(about + self._described[entry])

    async def _describe(self, entry: Entry) -> Content:
        if entry.state == "fetchable":
            offer = Content.styled(
                "Press Enter to download from Project Gutenberg.", "$text-primary"
            )
            return offer + "\n\n" + titles(list(catalogue()[entry.name].books.values()))
        try:
            return describe(await app_of(self).engine.library.show(entry.name))
        except MummeryError as error:
            return Content(harmless(str(error)))

    def _report(self, task: str, done: int, total: int) -> None:
        if self._fetching:
            self._download.update(gauges.progress(task, done, total))


def _heading(text: str) -> Option:
    return Option(Content.styled(text, "bold $foreground-muted"), disabled=True)


def _option(entry: Entry) -> Option:
    name = Content(entry.name).truncate(_NAME_WIDTH, ellipsis=True, pad=True)
    return Option(
        Content.assemble(name, (f" {entry.kind or 'damaged'}", "$foreground-muted")), entry.name
    )
