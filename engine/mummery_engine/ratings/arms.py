"""The arms of the experiment: a method, with the settings that change what it writes."""

import msgspec
from msgspec import Struct

from mummery_engine.plurals import counted
from mummery_engine.requests import Request, SceneRequest


class Variant(Struct, frozen=True, omit_defaults=True):
    """A method's settings. Those that it ignores are left out."""

    order: int | None = None
    matches: int | None = None
    attempts: int | None = None
    max_copy: int | None = None  # only when it is not the usual one
    critic: bool = False

    def __str__(self) -> str:
        parts = (
            self.order and f"order {self.order}",
            self.matches and counted(self.matches, "match", "matches"),
            self.attempts and counted(self.attempts, "attempt"),
            self.max_copy and f"max copy {self.max_copy}",
            self.critic and "critic",
        )
        return ", ".join(part for part in parts if isinstance(part, str))

    def encode(self) -> str:
        """Return the JSON that the store groups votes by."""
        return msgspec.json.encode(self).decode()


class Arm(Struct, frozen=True):
    """What a row of the results stands for."""

    kind: str
    method: str
    variant: Variant

    def __str__(self) -> str:
        name = self.method if self.kind == "scene" else f"{self.method} {self.kind}"
        return ", ".join(filter(None, (name, str(self.variant))))


CONTROL = Arm("scene", "plain", Variant(order=2))
"""The paper's control is the chain of order 2, with no topic filter."""


def variant_of(request: Request | None) -> Variant:
    """Return the settings that matter to a request's method."""
    if not isinstance(request, SceneRequest):
        return Variant()
    if request.method == "plain":
        return Variant(request.order)
    if request.method == "reply":
        unusual = request.max_copy != SceneRequest().max_copy
        return Variant(max_copy=request.max_copy if unusual else None, critic=request.critic)
    return Variant(request.order, request.matches, request.attempts)
