"""Drives the app by keys, and reads what is on the screen."""

import time

from textual.events import Key
from textual.screen import ModalScreen


class User:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def lines(self):
        return list(self.app.stage.page.script.lines)

    @property
    def piece(self):
        return self.app.stage.piece

    @property
    def screen(self):
        """The text that is showing."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def footer(self):
        return self.screen.splitlines()[-1]

    @property
    def notices(self):
        return " ".join(notice.message for notice in self.app._notifications)

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def burst(self, *keys):
        """Send keys that arrive together, as they do over a slow connection."""
        for key in keys:
            self.app.post_message(Key(key, key if len(key) == 1 else None))
        await self.settle()

    async def type(self, text):
        """Replace what the focused box holds."""
        self.app.focused.clear()
        await self.pilot.press(*text)
        await self.settle()

    async def paste(self, text):
        self.app.focused.clear()
        self.app.focused.insert_text_at_cursor(text)
        await self.settle()

    async def click(self, text, times=1):
        """Click the first place where a text shows."""
        y, row = next((y, row) for y, row in enumerate(self.screen.splitlines()) if text in row)
        await self.pilot.click(offset=(row.index(text), y), times=times)
        await self.settle()

    async def choose(self, **fields):
        """Go down the side panel, setting fields on the way."""
        await self.press("o")
        for id, value in fields.items():
            for _ in range(12):
                if self.app.focused.id != id.replace("story_", "story-"):
                    await self.press("down")
            if words := getattr(self.app.focused, "words", None):
                await self.press(
                    *["right"] * (words.index(value) - words.index(self.app.focused.value))
                )
            else:
                await self.paste(value)

    async def history(self):
        await self.app.keeper.settle()
        return await (await self.app.keeper.store()).history()

    async def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.screen
            await self.pilot.pause(0.01)

    async def settle(self):
        """Wait for all work but what is itself waiting: for a reader, or for a dialog."""
        for _ in range(2):
            await self.pilot.pause()
            await self.until(self._is_quiet)
        await self.pilot.pause()

    def _is_quiet(self):
        """A key passes through a dozen queues, and one pause empties each of them only once."""
        pumps = (self.app, *self.app.screen.walk_children(with_self=True))
        is_queued = any(pump.message_queue_size for pump in pumps)
        return not is_queued and not any(map(self._is_busy, self.app.workers))

    def _is_busy(self, worker):
        if worker.is_finished:
            return False
        if worker.group == "reveal":
            return not worker.node.pacer.words_per_second and not worker.node.pacer.paused
        if worker.group == "fetch":
            return False
        top = self.app.screen
        return not isinstance(top, ModalScreen) or top in worker.node.ancestors_with_self
