import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from mummery_engine import Engine, Settings
from mummery_engine.library import downloading
from mummery_engine.settings import CorporaSettings

PLAY = """INT. MILL - DAY

[ADA comes in with a sack.]

ADA: The wheel has stopped again.
BRAM: Then somebody must climb down and look.
ADA: Somebody with longer legs than mine.

EXT. WEIR - NIGHT

BRAM: I can see a boot in the spokes.
THE MILLER: That is my boot, and I want it back.
ADA: You might have said so this morning.
"""


@pytest.fixture
def play(tmp_path):
    path = tmp_path / "The mill at Örebro.txt"
    path.write_text(PLAY, "utf-8")
    return path


@pytest.fixture
def mirror(monkeypatch):
    """A loopback mirror. Each request gets the next of its `answers`, and the last repeats."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append((self.path, self.headers["User-Agent"]))
            answer = server.answers.pop(0) if len(server.answers) > 1 else server.answers[0]
            if callable(answer):
                answer(self)
            elif isinstance(answer, int):
                self.send_error(answer)
            else:
                self.begin(len(answer.encode()))
                self.wfile.write(answer.encode())

        def begin(self, length):
            self.send_response(200)
            self.send_header("Content-Length", str(length))
            self.end_headers()

        def log_message(self, *_):
            pass

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(downloading, "PAUSE", 0)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answers, server.asked = [PLAY], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def engine(mirror):
    return Engine(Settings(corpora=CorporaSettings(mirror=mirror.url + "/{id}.txt")))


@pytest.fixture
def library(engine):
    return engine.library


@pytest.fixture
def stored_files(home):
    """Call it for every file that the library has stored."""
    return lambda: {
        path: path.read_bytes()
        for path in (home / "corpora").rglob("*")
        if path.is_file() and path.name != ".lock"
    }
