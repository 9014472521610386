import re
import shlex
from importlib.metadata import version

import click
import pytest
from click.shell_completion import ShellComplete

from mummery_tui.cli.main import main


def completions(*words):
    shell = ShellComplete(main, {}, "mummery", "_MUMMERY_COMPLETE")
    return [item.value for item in shell.get_completions([*words[:-1]], words[-1])]


def test_version(mummery):
    assert version("mummery") in mummery("--version").stdout


@pytest.mark.parametrize("command", [(), ("scene",), ("story",), ("play",), ("corpus",)])
def test_help_has_examples_that_parse(mummery, command):
    examples = mummery(*command, "--help").stdout.partition("Examples:")[2]
    lines = [shlex.split(line) for line in re.findall(r"mummery (\w.*?)(?:  |\n)", examples)]
    assert lines
    for words in lines:
        chosen, context = main, main.make_context("mummery", [])
        while isinstance(chosen, click.Group):
            chosen = chosen.get_command(context, words.pop(0))
        assert chosen.make_context("example", words, context).args == []


def test_a_mistyped_command_lists_the_real_ones(mummery):
    assert "scene, story, play" in mummery("sceen", status=2).stderr


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_each_shell_gets_a_completion_script(mummery, shell):
    assert f"_MUMMERY_COMPLETE={shell}_complete" in mummery("completion", shell).stdout


def test_completion_offers_commands_choices_and_corpora(mummery, script):
    mummery("corpus", "add", "mill", script)
    assert completions("st") == ["story"]
    assert completions("scene", "--method", "b") == ["byline"]
    assert completions("scene", "--encoding", "x", "--corpus", "m") == ["marigold", "mill"]
    assert completions("corpus", "fetch", "sha") == ["shaw", "shakespeare"]
