"""How long each line is left to be read."""

import asyncio

_PACES = (2, 3, 5, 8, 12, 20, 40, 0)  # words a second; 0 is all at once
_BREATH = 2  # words' worth of rest after each line
_TICK = 0.04


class Pacer:
    """A change of pace or a pause takes effect at once, in the middle of a wait too."""

    def __init__(self, words_per_second: float) -> None:
        self.words_per_second = words_per_second
        self._skipping = False
        self._running = asyncio.Event()
        self._running.set()

    @property
    def paused(self) -> bool:
        return not self._running.is_set()

    def start(self) -> None:
        """Forget the last piece's pause or skip."""
        self._skipping = False
        self._running.set()

    def skip(self) -> None:
        """Wait no more for this piece."""
        self._skipping = True
        self._running.set()

    def toggle_pause(self) -> None:
        """Stop, or go on."""
        if self.paused:
            self._running.set()
        else:
            self._running.clear()

    def faster(self) -> None:
        """Take the next pace up."""
        now = self.words_per_second
        self.words_per_second = next((pace for pace in _PACES if 0 < now < pace), 0)

    def slower(self) -> None:
        """Take the next pace down."""
        now = self.words_per_second or float("inf")
        self.words_per_second = max((pace for pace in _PACES if 0 < pace < now), default=now)

    async def hold(self, text: str) -> None:
        """Return when a text has had its time."""
        unread: float = len(text.split()) + _BREATH
        while unread > 0 and self.words_per_second and not self._skipping:
            await asyncio.sleep(_TICK)
            await self._running.wait()
            unread -= _TICK * self.words_per_second
        await self._running.wait()
