"""Writes new scenes and fairy tales from the texts you bring. Start with `Engine`."""

from mummery_engine.engine import Engine
from mummery_engine.errors import MummeryError
from mummery_engine.lines import Direction, Heading, Line, Narration, Source, Speech
from mummery_engine.performance import Performance
from mummery_engine.pieces import Piece
from mummery_engine.requests import PlayRequest, SceneRequest, StoryRequest
from mummery_engine.settings import Settings, load_settings

__all__ = [
    "Direction",
    "Engine",
    "Heading",
    "Line",
    "MummeryError",
    "Narration",
    "Performance",
    "Piece",
    "PlayRequest",
    "SceneRequest",
    "Settings",
    "Source",
    "Speech",
    "StoryRequest",
    "load_settings",
]
