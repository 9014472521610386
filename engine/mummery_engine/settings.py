"""The typed form of `config.toml`, which documents each setting."""

import os
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from mummery_engine.errors import CorpusError, SettingsError
from mummery_engine.folders import user_folders
from mummery_engine.reading.decoding import decode
from mummery_engine.requests import PlayRequest, SceneMethod, SceneRequest, StoryRequest, fault_in

_BLANK = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"  # space and byte-order marks, in UTF-8 or UTF-16


class _Table(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of `config.toml`."""


class CriticSettings(_Table, frozen=True):
    model: str = "HuggingFaceTB/SmolLM2-135M"


class CorporaSettings(_Table, frozen=True):
    mirror: str = "https://gutenberg.pglaf.org/cache/epub/{id}/pg{id}.txt"
    spacy_model: str = "en_core_web_sm"
    encoding: str = ""


class ExportSettings(_Table, frozen=True):
    font: str = ""


class RatingsSettings(_Table, frozen=True):
    database: str = ""
    trial_methods: tuple[SceneMethod, ...] = ("reply", "plain")


class TuiSettings(_Table, frozen=True):
    words_per_second: Annotated[float, Meta(ge=0, le=1000)] = 12
    keys: dict[str, str] = {}


class BotSettings(_Table, frozen=True):
    filter_slurs: bool = True
    cooldown_seconds: Annotated[float, Meta(ge=0, le=3600)] = 5
    queue_size: Annotated[int, Meta(ge=1)] = 256
    reconcile_days: Annotated[int, Meta(ge=0, le=365)] = 7
    shard_count: Annotated[int, Meta(ge=0)] = 0
    shard_ids: tuple[Annotated[int, Meta(ge=0)], ...] = ()


class Settings(_Table, frozen=True):
    """Every setting. `scene`, `story` and `play` are the requests that front ends start from."""

    scene: SceneRequest = SceneRequest()
    story: StoryRequest = StoryRequest()
    play: PlayRequest = PlayRequest()
    critic: CriticSettings = CriticSettings()
    corpora: CorporaSettings = CorporaSettings()
    export: ExportSettings = ExportSettings()
    ratings: RatingsSettings = RatingsSettings()
    tui: TuiSettings = TuiSettings()
    bot: BotSettings = BotSettings()


def load_settings(path: Path | None = None) -> Settings:
    """Read `path`, or else the `config.toml` in the working or the user config folder, if any."""
    usual = (Path("config.toml"), user_folders().config / "config.toml")
    # Path.is_file would raise in a folder that can't be entered.
    path = path or next(filter(os.path.isfile, usual), None)
    if path is None:
        return Settings()
    text = _text_of(path)
    try:
        return msgspec.toml.decode(text, type=Settings)
    except ValueError as error:
        raise SettingsError(f"Fix {path}: {fault_in(error)}.{_advice(error, text)}") from error


def _text_of(path: Path) -> str:
    try:
        content = path.read_bytes()
        return decode(content, path.name) if content.strip(_BLANK) else ""
    except OSError as error:
        raise SettingsError(f"Can't read {path}: {error.strerror}.") from error
    except CorpusError as error:
        raise SettingsError(f"{path} holds no readable text. Save it as UTF-8.") from error


def _advice(error: ValueError, text: str) -> str:
    """Explain the slip that TOML's own message doesn't: a Windows path in double quotes."""
    if isinstance(error, msgspec.ValidationError) or "\\" not in text:
        return ""
    return " A path with backslashes goes in single quotes, such as 'C:\\plays'."
