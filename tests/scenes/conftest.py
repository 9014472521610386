import re

import pytest

from mummery_engine import Engine, SceneRequest


@pytest.fixture
def engine():
    return Engine()


@pytest.fixture
def scene(engine):
    async def write(**settings):
        return await engine.write(SceneRequest(**{"seed": 1} | settings))

    return write


@pytest.fixture
def script(tmp_path):
    """Save a transcript, and return it as a request's corpora."""

    def save(text, name="script.txt"):
        (tmp_path / name).write_text(text, "utf-8")
        return (str(tmp_path / name),)

    return save


@pytest.fixture(scope="session")
def words():
    """Split a text without the engine's help."""
    return lambda text: tuple(re.findall(r"[^\W_]+(?:'[^\W_]+)*", text.lower().replace("’", "'")))
