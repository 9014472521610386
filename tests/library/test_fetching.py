import asyncio
import socket
import threading

import pytest

from mummery_engine import Engine, MummeryError, Settings
from mummery_engine.library import downloading
from mummery_engine.library.catalogue import catalogue
from mummery_engine.settings import CorporaSettings


def at(mirror):
    return Engine(Settings(corpora=CorporaSettings(mirror=mirror))).library


def cut_short(request):
    request.begin(10_000)
    request.wfile.write(b"ADA: The wheel has")


def too_large(request):
    request.begin(10**10)


def busy_for_an_hour(request):
    request.send_response(429)
    request.send_header("Retry-After", "3600")
    request.end_headers()


@pytest.fixture
def wilde(play):
    titles = catalogue()["wilde"].books.values()
    return [f"Title: {title}\n\n{play.read_text('utf-8')}" for title in titles]


async def test_a_collection_is_fetched_book_by_book(library, mirror, wilde):
    mirror.answers = wilde
    reports = []
    summary = await library.fetch("Wilde", lambda *report: reports.append(report))
    assert (summary.name, summary.speakers["ADA"]) == ("wilde", 12)
    assert [path for path, _ in mirror.asked] == ["/844.txt", "/790.txt", "/854.txt", "/885.txt"]
    assert mirror.asked[0][1].startswith("mummery/")
    assert ("Fetching An Ideal Husband", 400, 400) in reports
    assert {entry.name: entry.state for entry in await library.list()}["wilde"] == "installed"


async def test_any_id_is_fetched_from_a_bare_mirror_address(mirror):
    assert (await at(mirror.url).fetch("12345")).name == "pg12345"
    assert mirror.asked[0][0] == "/cache/epub/12345/pg12345.txt"


async def test_an_installed_name_is_refused_before_any_request(library, mirror, play):
    await library.add("mill", [play])
    with pytest.raises(MummeryError, match="already"):
        await library.fetch("12345", name="mill")
    assert mirror.asked == []


async def test_passing_failures_are_retried(library, mirror):
    mirror.answers[:0] = [503, cut_short]
    assert (await library.fetch("12345")).speeches == 6


@pytest.mark.parametrize(
    ("answer", "message", "requests"),
    [
        (404, "no book", 1),
        (403, "error 403", 1),
        (500, "error 500", 3),
        (busy_for_an_hour, "error 429", 1),
        (cut_short, "broke off", 3),
        (too_large, "limit", 1),
        ("<!DOCTYPE html><p>Sign in to use this network.", "web page", 1),
        ("Title: Another Book\n\nA: Yes.\nB: No.\n", "is not Lady Windermere", 1),
    ],
)
async def test_a_failure_on_the_second_book_installs_nothing(
    library, mirror, wilde, stored_files, answer, message, requests
):
    mirror.answers = [wilde[0], answer]
    with pytest.raises(MummeryError, match=message):
        await library.fetch("wilde")
    assert len(mirror.asked) == 1 + requests
    assert stored_files() == {}


async def test_a_silent_mirror_times_out(library, mirror, monkeypatch):
    monkeypatch.setattr(downloading, "TIMEOUT", 0.2)
    mirror.answers = [lambda request: request.rfile.read()]
    with pytest.raises(MummeryError, match="stopped answering"):
        await library.fetch("12345")


async def test_a_cancelled_fetch_installs_nothing(library, mirror, wilde, stored_files):
    stalled = threading.Event()
    mirror.answers = [wilde[0], lambda request: (stalled.set(), request.rfile.read())]
    fetching = asyncio.create_task(library.fetch("wilde"))
    assert await asyncio.to_thread(stalled.wait, 30)
    fetching.cancel()
    with pytest.raises(asyncio.CancelledError):
        await fetching
    assert stored_files() == {}


async def test_offline_it_says_so(mirror):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(MummeryError, match="offline"):
            await at(f"http://127.0.0.1:{deaf.getsockname()[1]}").fetch("rur")


async def test_an_impossible_port_is_not_an_address():
    with pytest.raises(MummeryError, match="not a web address"):
        await at("http://127.0.0.1:99999").fetch("rur")


async def test_an_unknown_collection_lists_the_known(library):
    with pytest.raises(MummeryError, match="wilde, shaw, chekhov, ibsen, shakespeare, rur, lang"):
        await library.fetch("wild")


@pytest.mark.parametrize("name", catalogue())
async def test_the_catalogue_accepts_the_real_books(mirror, shared, tmp_path, name):
    books = catalogue()[name].books
    real = [(shared / "data" / "gutenberg" / f"pg{number}.txt").read_bytes() for number in books]
    mirror.answers = [
        lambda request, book=book: (request.begin(len(book)), request.wfile.write(book))
        for book in real
    ]
    labels = await downloading.download(books, mirror.url, tmp_path / "texts", lambda *_: None)
    assert [(tmp_path / "texts" / label).read_bytes() for label in labels] == real
