import os
import subprocess
import sys
from itertools import product

import pytest
from click.testing import CliRunner

from mummery_tui.cli.main import main


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    """An empty working folder, whose settings keep `fetch` off the network."""
    folder = tmp_path / "Zoë's scripts"
    folder.mkdir()
    (folder / "config.toml").write_text('[corpora]\nmirror = "nowhere"\n')
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def script(workplace):
    people, things = ("miller", "baker", "smith"), ("wheel", "sack", "rope", "café")
    speeches = (
        f"ZOË: Has the {who} seen my {what} today?\nЛЕВ: The {who} took the {what} to Москва.\n"
        for who, what in product(people, things)
    )
    path = workplace / "la pièce.txt"
    path.write_text("INT. MILL - DAY\n\n[ZOË comes in.]\n" + "".join(speeches), "utf-8")
    return path.name


@pytest.fixture
def scene(script):
    """The arguments for a quick scene."""
    return ("scene", "--corpus", script, "--method", "plain")


@pytest.fixture
def mummery():
    """Run a command in this process, and check its exit status."""

    def run(*arguments, status=0, **options):
        result = CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False, **options)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def spawn():
    """Start a command in a new process."""
    started = []

    def start(*arguments, stdout=subprocess.PIPE, **environment):
        command = [sys.executable, "-m", "mummery_tui", *map(str, arguments)]
        env = os.environ | {"PYTHONUNBUFFERED": ""} | environment
        started.append(subprocess.Popen(command, stdout=stdout, stderr=subprocess.PIPE, env=env))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
