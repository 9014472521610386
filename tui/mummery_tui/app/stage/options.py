"""The side panel's fields, and how their text becomes a request and back."""

from collections.abc import Mapping
from typing import Any, NamedTuple, get_args

import msgspec
from msgspec.inspect import IntType, StructType, UnionType, type_info

from mummery_engine.errors import SettingsError
from mummery_engine.pieces import Kind
from mummery_engine.requests import Ending, Request, SceneMethod, SceneRequest, StoryMethod
from mummery_tui.app.typed import typed_list, typed_path

KINDS: tuple[Kind, ...] = get_args(Kind)
_PAPER = ("plain", "byline", "scriptlist")
_FILTERS = ("byline", "scriptlist")


class Option(NamedTuple):
    """A field of the panel. Its id is the request's name for it, after any `story-`."""

    id: str
    label: str
    help: str
    kinds: tuple[Kind, ...] = ("scene",)
    methods: tuple[str, ...] = ()  # only with these scene methods
    choices: tuple[str, ...] = ()
    placeholder: str = ""

    @property
    def field(self) -> str:
        return self.id.removeprefix("story-")

    def applies(self, texts: Mapping[str, str]) -> bool:
        """Say whether the field matters for the kind and method that are chosen."""
        return texts["kind"] in self.kinds and (not self.methods or texts["method"] in self.methods)


OPTIONS = (
    Option(
        "kind",
        "Kind",
        "A scene, a fairy tale, or a play that follows a tale's plot.",
        KINDS,
        choices=KINDS,
    ),
    Option(
        "corpus", "Corpus", "A name, file or folder. Blend several with commas.", ("scene", "play")
    ),
    Option("story-corpus", "Corpus", "A name, file or folder of tales.", ("story",)),
    Option("about", "Subject", "A few words to steer towards.", KINDS, placeholder="anything"),
    Option(
        "cast", "Cast", "Up to four names, with commas.", ("scene", "play"), placeholder="anyone"
    ),
    Option("hero", "Hero", "The hero's name.", ("story",), placeholder="anyone"),
    Option(
        "ending",
        "Ending",
        "How it turns out.",
        ("story", "play"),
        choices=("any", *get_args(Ending)),
    ),
    Option("lines", "Length", "How many lines."),
    Option(
        "method",
        "Method",
        "reply follows a conversation. The other three are the script paper's.",
        choices=get_args(SceneMethod),
    ),
    Option(
        "story-method",
        "Method",
        "planned keeps to a plot. classic is the story paper's.",
        ("story",),
        choices=get_args(StoryMethod),
    ),
    Option(
        "max_copy",
        "Max copy",
        "The most words in a row that may come from the corpus.",
        methods=("reply",),
    ),
    Option(
        "critic",
        "Critic",
        "Let a small language model choose lines. Slower, and needs the critic extra.",
        methods=("reply",),
        choices=("off", "on"),
    ),
    Option(
        "order",
        "Order",
        "How many words the chain looks back.",
        methods=_PAPER,
        choices=("2", "3", "4"),
    ),
    Option(
        "matches",
        "Matches",
        "Topic words that a line must share with its context.",
        methods=_FILTERS,
    ),
    Option("attempts", "Attempts", "Tries at each line before the scene ends.", methods=_FILTERS),
    Option(
        "seed",
        "Seed",
        "The same seed and options give the same piece.",
        KINDS,
        placeholder="random",
    ),
)


def texts_of(request: Request) -> dict[str, str]:
    """Return the text of each field that a request of this kind has."""
    values = msgspec.to_builtins(request)
    own = (option for option in OPTIONS if values["kind"] in option.kinds)
    return {option.id: _text(option, values[option.field]) for option in own}


def request_of(texts: Mapping[str, str], defaults: Request) -> Request:
    """Return what the fields ask for, or name the one that is wrong."""
    values = msgspec.to_builtins(defaults)
    for option in (option for option in OPTIONS if option.applies(texts)):
        text = texts[option.id].strip()
        if text or option.placeholder:
            values[option.field] = _value(option, text)
        try:
            request = msgspec.convert(values, type(defaults), strict=False)
        except msgspec.ValidationError as error:
            raise SettingsError(f"{option.label} {_rule(option)}") from error
    return request


def _text(option: Option, value: object) -> str:
    if isinstance(value, bool):
        return option.choices[value]
    if isinstance(value, tuple | list):
        return ", ".join(value)
    if value is None:
        return option.choices[0] if option.choices else ""
    return str(value)


def _value(option: Option, text: str) -> Any:
    match option.id, text:
        case "corpus" | "cast", _:
            return typed_list(text)
        case "story-corpus", _:
            return typed_path(text)
        case "critic", _:
            return text == "on"
        case ("ending", "any") | ("seed", ""):
            return None
    return text


def _rule(option: Option) -> str:
    scene = type_info(SceneRequest)
    assert isinstance(scene, StructType)
    kind = next((field.type for field in scene.fields if field.name == option.field), None)
    match kind:
        case IntType(ge=least, le=most) | UnionType(types=(IntType(ge=least, le=most), _)):
            return f"must be a whole number from {least} to {most:,}."
    return f"is too long or too short. {option.help}"
