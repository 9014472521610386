import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from mummery_engine import Engine
from mummery_engine.library.catalogue import catalogue
from mummery_engine.settings import CorporaSettings
from tests.app.fixed import FixedEngine

PLAY = "".join(f"ORLA: Lamp {turn} is lit.\nBRAM: Goose {turn} is lost.\n" for turn in range(30))


class WithLibrary(FixedEngine):
    library = Engine.library


@pytest.fixture
def mirror():
    """Serves a small play under the title of any book in the catalogue, while `open` is set."""
    titles = {id: title for each in catalogue().values() for id, title in each.books.items()}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.open.wait(30)
            title = titles[int(self.path.strip("/"))]
            marker = f"OF THE PROJECT GUTENBERG EBOOK {title} ***"
            body = f"Title: {title}\n\n*** START {marker}\n\n{PLAY}\n*** END {marker}\n".encode()
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.open = threading.Event()
        server.settings = CorporaSettings(mirror=f"http://127.0.0.1:{server.server_port}/{{id}}")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.open.set()
        server.shutdown()


async def test_a_file_is_previewed_added_written_from_blended_and_removed(visit, tmp_path):
    (file := tmp_path / "The Lamp.txt").write_text(PLAY)
    async with visit(engine=WithLibrary) as user:
        await user.press("c", "a")
        assert "Tab completes" in user.screen
        await user.paste("missing.txt")
        await user.press("enter")
        assert "There is no corpus" in user.screen
        await user.type("The")
        await user.press("tab", "enter")
        assert "60 speeches · 2 speakers" in user.screen
        assert "the-lamp" not in [entry.name for entry in await user.app.engine.library.list()]
        await user.press("enter")
        assert "BRAM" in user.screen
        await user.press("m")
        assert user.piece.request.corpus == ("marigold", "the-lamp")
        await user.press("c", "enter")
        assert user.piece.request.corpus == ("the-lamp",)
        await user.press("c", "d", "enter")
        assert "the-lamp" in user.screen
        await user.press("d", "down", "enter")
        assert "the-lamp" not in user.screen
        assert file.read_text() == PLAY


async def test_a_fetch_shows_progress_can_be_stopped_and_outlasts_the_screen(visit, mirror):
    async with visit(engine=WithLibrary, corpora=mirror.settings) as user:
        await user.press("c", "end")
        name = user.app.screen.query_one("OptionList").highlighted_option.id
        assert next(iter(catalogue()[name].books.values())) in user.screen
        await user.press("enter")
        assert "x Stop" in user.footer
        assert user.app.screen.query_one("#download").content
        await user.press("x")
        assert "Fetch" in user.footer
        await user.press("enter", "escape")
        mirror.open.set()
        await user.until(lambda: f"{name} is ready" in user.notices)
        await user.press("c")
        assert "2 speakers" in user.screen
        assert "Write from it" in user.footer


async def test_choosing_tales_writes_a_story(visit):
    async with visit() as user:
        await user.press("c", "down", "enter")
        assert (user.piece.kind, user.piece.corpus) == ("story", "goose-tales")
