"""Downloads books from a Project Gutenberg mirror, one at a time."""

import asyncio
import re
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

import httpx

from mummery_engine.background import Progress
from mummery_engine.errors import CorpusError
from mummery_engine.reading.files import check_size

ATTEMPTS = 3
PAUSE = 1.0  # seconds between requests, doubled after each failure
TIMEOUT = 20.0  # seconds of silence
LONGEST_WAIT = 60  # seconds that a busy mirror may ask for

_USUAL_LAYOUT = "/cache/epub/{id}/pg{id}.txt"
_PASSING = {408, 429, 500, 502, 503, 504}
_LAST_PORT = 65_535
_STEPS = 100  # of progress, for each book
_TITLE_REACH = 20_000  # bytes
_ANOTHER_MIRROR = "name another mirror with --mirror"


async def download(
    books: dict[int, str], mirror: str, texts: Path, progress: Progress
) -> list[str]:
    """Save books, given as titles by id, under `texts`. Return their labels."""
    template = mirror if "{id}" in mirror else mirror.rstrip("/") + _USUAL_LAYOUT
    labels: list[str] = []

    def report(task: str, share: float) -> None:
        progress(task, int((len(labels) + share) * _STEPS), len(books) * _STEPS)

    await asyncio.to_thread(texts.mkdir)
    async with await asyncio.to_thread(_client) as client:
        for number, title in books.items():
            await asyncio.sleep(PAUSE if labels else 0)
            url = template.replace("{id}", str(number))
            content = await _get(client, url, partial(report, f"Fetching {title or number}"))
            _check_book(content, title, url)
            await asyncio.to_thread((texts / f"pg{number}.txt").write_bytes, content)
            labels.append(f"pg{number}.txt")
    return labels


def _client() -> httpx.AsyncClient:
    agent = {"User-Agent": f"mummery/{version('mummery')}"}
    return httpx.AsyncClient(headers=agent, timeout=TIMEOUT, follow_redirects=True)


async def _get(client: httpx.AsyncClient, url: str, report: Callable[[float], None]) -> bytes:
    failures = 0
    while True:
        try:
            return await _get_once(client, url, report)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            failures += 1
            wait = _wait_after(error, failures)
            if failures == ATTEMPTS or wait is None:
                raise CorpusError(_explained(error, url)) from error
            await asyncio.sleep(wait)


async def _get_once(client: httpx.AsyncClient, url: str, report: Callable[[float], None]) -> bytes:
    report(0)
    if not 0 <= (httpx.URL(url).port or 0) <= _LAST_PORT:  # which httpx does not check
        raise httpx.InvalidURL(url)
    async with client.stream("GET", url) as response:
        response.raise_for_status()
        size = int(response.headers.get("Content-Length", 0))
        check_size(url, size)
        content = bytearray()
        async for chunk in response.aiter_bytes():
            content += chunk
            check_size(url, len(content))
            report(response.num_bytes_downloaded / size if size else 0)
        return bytes(content)


def _wait_after(error: Exception, failures: int) -> float | None:
    """Return the seconds to wait before asking again, or None if asking again is no use."""
    usual: float = PAUSE * 2 ** (failures - 1)
    if isinstance(error, httpx.HTTPStatusError) and error.response.status_code in _PASSING:
        asked = error.response.headers.get("Retry-After", "")
        wait = max(usual, float(asked)) if asked.isdecimal() else usual
        return wait if wait <= LONGEST_WAIT else None
    passing = httpx.TimeoutException | httpx.NetworkError | httpx.RemoteProtocolError
    return usual if isinstance(error, passing) else None


def _explained(error: Exception, url: str) -> str:
    match error:
        case httpx.HTTPStatusError(response=answer) if answer.status_code == 404:
            return f"There is no book at {url}. Check the id, or {_ANOTHER_MIRROR}."
        case httpx.HTTPStatusError(response=answer):
            return f"{url} answered with error {answer.status_code}. Wait, or {_ANOTHER_MIRROR}."
        case httpx.InvalidURL() | httpx.UnsupportedProtocol():
            return f"{url} is not a web address. Give a mirror that starts with https://."
        case httpx.ConnectError() | httpx.ConnectTimeout() | httpx.ProxyError():
            return f"Can't reach {url}. You may be offline: connect, or {_ANOTHER_MIRROR}."
        case httpx.TimeoutException():
            return f"{url} stopped answering. Try again, or {_ANOTHER_MIRROR}."
        case _:
            return f"The download of {url} broke off. Try again, or {_ANOTHER_MIRROR}."


def _check_book(content: bytes, title: str, url: str) -> None:
    """Gutenberg's files get edited, so look for the title's words rather than a checksum."""
    opening = content[:_TITLE_REACH].decode("utf-8-sig", "replace").casefold()
    if opening.lstrip().startswith(("<!doctype", "<html")):
        raise CorpusError(f"{url} is a web page, not a book. Try again, or {_ANOTHER_MIRROR}.")
    if not set(re.findall(r"[a-z]+", title.casefold())) <= set(re.findall(r"[a-z]+", opening)):
        raise CorpusError(f"{url} is not {title}. Check the address, or {_ANOTHER_MIRROR}.")
