"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from mummery_engine import load_settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)
        )
    ]


def run(folder, *arguments):
    done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


@pytest.mark.parametrize("block", blocks("console"))
def test_commands_run(tmp_path, block):
    commands = re.findall(r"^\$ mummery (.*)", block, re.M)
    assert commands
    for command in commands:
        printed = run(tmp_path, "-m", "mummery_tui", *shlex.split(command, comments=True))
        assert printed or any(tmp_path.iterdir())


@pytest.mark.parametrize("block", blocks("python"))
def test_programs_run(tmp_path, block):
    (tmp_path / "example.py").write_text(block, "utf-8")
    assert run(tmp_path, "example.py")


@pytest.mark.parametrize("block", blocks("toml"))
def test_settings_load(tmp_path, block):
    (tmp_path / "config.toml").write_text(block, "utf-8")
    assert load_settings(tmp_path / "config.toml")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
