import pytest

from mummery_corpora import FOLDER
from mummery_engine.requests import StoryRequest
from mummery_engine.stories.lore import load_lore
from mummery_engine.stories.telling import tell


@pytest.fixture(scope="session")
def lang():
    return load_lore(FOLDER / "lang.counts")


@pytest.fixture(scope="session")
def told(lang):
    """Return a function that tells a tale, and gives its title and sentences as one text."""

    def text(lore=lang, **asked):
        draft = tell(lore, StoryRequest(**asked))
        return " ".join([f"{draft.title}.", *(line.text for line in draft.lines)])

    return text
