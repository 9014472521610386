import errno
import os
import sys

import pytest

from mummery_engine import MummeryError
from mummery_engine.export.saving import save


@pytest.fixture
def draft(tmp_path):
    path = tmp_path / "out" / "draft.txt"
    path.parent.mkdir()
    path.write_text("yesterday")
    return path


def test_a_full_disk_leaves_the_old_file_and_nothing_else(draft, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(MummeryError, match="No space"):
        save(draft, b"today")
    assert [path.read_text() for path in draft.parent.iterdir()] == ["yesterday"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links and modes")
def test_a_link_stays_a_link_and_a_private_file_private(draft):
    draft.chmod(0o600)
    link = draft.with_name("link.txt")
    link.symlink_to(draft)
    save(link, b"today")
    assert link.is_symlink()
    assert (draft.read_text(), draft.stat().st_mode & 0o777) == ("today", 0o600)
