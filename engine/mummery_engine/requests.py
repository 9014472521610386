"""What a user can ask for. The same types hold the defaults in `config.toml`."""

from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from mummery_engine.errors import SettingsError

SceneMethod = Literal["reply", "plain", "byline", "scriptlist"]
StoryMethod = Literal["planned", "classic"]
Ending = Literal["happy", "sad"]

MAX_LINES = 500
MAX_SEED = 2**53  # the largest whole number that every JSON reader keeps exact

Seed = Annotated[int, Meta(ge=0, le=MAX_SEED)]
Phrase = Annotated[str, Meta(max_length=200)]
Corpora = Annotated[tuple[str, ...], Meta(min_length=1, max_length=8)]
Cast = Annotated[tuple[Phrase, ...], Meta(max_length=4)]


class _Request(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    about: Phrase = ""
    seed: Seed | None = None


class SceneRequest(_Request, frozen=True, kw_only=True, tag="scene"):
    """A scene. Several corpora are blended evenly."""

    corpus: Corpora = ("marigold",)
    lines: Annotated[int, Meta(ge=1, le=MAX_LINES)] = 16
    cast: Cast = ()
    method: SceneMethod = "reply"
    order: Annotated[int, Meta(ge=2, le=4)] = 2
    matches: Annotated[int, Meta(ge=1, le=9)] = 2
    attempts: Annotated[int, Meta(ge=1, le=1000)] = 75
    max_copy: Annotated[int, Meta(ge=3, le=100)] = 7
    critic: bool = False


class StoryRequest(_Request, frozen=True, kw_only=True, tag="story"):
    """A fairy tale."""

    corpus: str = "lang"
    hero: Phrase = ""
    ending: Ending | None = None
    method: StoryMethod = "planned"


class PlayRequest(_Request, frozen=True, kw_only=True, tag="play"):
    """A short screenplay whose scenes follow a planned tale."""

    corpus: Corpora = ("marigold",)
    cast: Cast = ()
    ending: Ending | None = None


Request = SceneRequest | StoryRequest | PlayRequest
AnyRequest = TypeVar("AnyRequest", bound=Request)
_Checked = TypeVar("_Checked", bound=Struct)


def checked(request: _Checked) -> _Checked:
    """Return the request if every value is in range; otherwise name the one that is not."""
    try:
        return msgspec.convert(msgspec.to_builtins(request), type(request))
    except (msgspec.ValidationError, TypeError) as error:
        raise SettingsError(f"Can't use that request: {fault_in(error)}.") from error


def fault_in(error: Exception) -> str:
    """Return msgspec's complaint, with the key named as a user writes it."""
    return str(error).replace("`$.", "`")
