import textwrap

import pytest

from mummery_engine.lines import Heading, Speech
from mummery_engine.reading.files import origin_of
from mummery_engine.reading.scripts import read_script


@pytest.fixture
def read(tmp_path):
    """Save some text or bytes under a name, and read it as a corpus."""

    def read(content, name="script.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_script(origin_of(path))

    return read


@pytest.fixture
def outline(read):
    """Read a text, and give each line as `# heading`, `[direction]` or `NAME (manner): words`."""

    def outline(content, name="script.txt"):
        content = textwrap.dedent(content).lstrip("\n") if isinstance(content, str) else content
        return [_shown(line) for work in read(content, name).works for line in work.lines]

    return outline


def _shown(line):
    if isinstance(line, Speech):
        manner = f" ({line.parenthetical})" if line.parenthetical else ""
        return f"{line.speaker}{manner}: {line.text}"
    return f"# {line.text}" if isinstance(line, Heading) else f"[{line.text}]"
