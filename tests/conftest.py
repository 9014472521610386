import signal
from pathlib import Path

import pytest
from hypothesis import settings

SHARED = Path(__file__).parents[2] / "shared"

# A background job starts with Ctrl+C ignored, and would pass that on to the processes under test.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def common_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, common_cache):
    """Give each test an empty user folder. Only compiled corpora are shared, to save time."""
    folder = tmp_path / "home"
    folder.mkdir()
    (folder / "cache").symlink_to(common_cache)
    monkeypatch.setenv("MUMMERY_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared():
    """The folder of public texts and samples that sits beside the checkout in CI."""
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the sample texts in ../shared")
    return SHARED
