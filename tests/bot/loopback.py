"""Discord's REST API on loopback, for the real client: paging, super reactions and faults."""

import asyncio
import itertools
import json
import time
from collections import defaultdict
from fnmatch import fnmatch

from aiohttp import web
from discord.utils import time_snowflake, utcnow

from tests.bot import payloads
from tests.bot.gateway import Gateway

TOKEN = "made.up.token-for-loopback"


async def until(condition, seconds=90):
    """Wait for a plain or async function to return something true."""
    async with asyncio.timeout(seconds):
        while True:
            result = condition()
            if result := await result if asyncio.iscoroutine(result) else result:
                return result
            await asyncio.sleep(0.02)


def reply(data, status=200):
    # discord.py wants exactly this content type, and trusts a 429 only with a Via header.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    limits = {"X-RateLimit-Limit": "50", "X-RateLimit-Remaining": "49"}
    headers |= limits | {"X-RateLimit-Reset-After": "0.01"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


class Loopback:
    """A reply to a command has the command's id."""

    def __init__(self):
        self.gateway = Gateway()
        self.messages = {}
        self.whispers = {}
        self.reactions = defaultdict(lambda: defaultdict(lambda: (set(), set())))
        self.asked_at, self.acknowledged_at, self.edited_at = {}, {}, {}
        self.syncs = 0
        self.faults = []
        self._ids = itertools.count()

    async def __aenter__(self):
        app = web.Application(middlewares=[self._obstacles])
        original = "/api/v10/webhooks/{app}/{id}/messages/@original"
        message = "/api/v10/channels/{channel}/messages/{id}"
        app.add_routes(
            [
                web.get("/gateway", self.gateway.serve),
                web.get("/api/v10/{what:users/@me|oauth2/.*|gateway/bot}", self._facts),
                web.put("/api/v10/applications/{app}/commands", self._sync),
                web.post("/api/v10/interactions/{id}/{token}/callback", self._acknowledge),
                web.post("/api/v10/webhooks/{app}/{id}", self._follow_up),
                web.get(original, self._get),
                web.patch(original, self._edit),
                web.delete(original, self._delete),
                web.post("/api/v10/channels/{channel}/messages", self._send),
                web.get(message, self._get),
                web.put(message + "/reactions/{emoji}/@me", self._react),
                web.get(message + "/reactions/{emoji}", self._voters),
            ]
        )
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def ask(self, name, asker=1, **options):
        id = self._new_id()
        self.asked_at[id] = time.perf_counter()
        command = payloads.command(id, name, asker, options)
        await self.gateway.dispatch("INTERACTION_CREATE", command)
        return id

    async def react(self, message, score, voter, *, burst=False, shown=True):
        await self._mark(message, f"{score}\ufe0f\u20e3", voter, burst, shown)

    def fail(self, request, *statuses):
        """Answer the next requests that match a pattern with these statuses."""
        self.faults += [(request, status) for status in statuses]

    def posted(self, id):
        return bool(self.messages.get(id, {}).get("embeds"))

    def seeded(self, id):
        return sum(payloads.BOT in plain for plain, _ in self.reactions[id].values()) == 5

    @web.middleware
    async def _obstacles(self, request, handler):
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        for fault in self.faults:
            if fnmatch(f"{request.method} {request.path}", fault[0]):
                self.faults.remove(fault)
                return reply({"message": "Injected", "retry_after": 0.05}, fault[1])
        return await handler(request)

    async def _facts(self, request):
        gateway = {"url": self.gateway.url, "shards": 1, "session_start_limit": {}}
        facts = {"users/@me": payloads.user(payloads.BOT), "gateway/bot": gateway}
        return reply(facts.get(request.match_info["what"], payloads.application()))

    async def _sync(self, _request):
        self.syncs += 1
        return reply([])

    async def _acknowledge(self, request):
        id, body = _id(request), await _body(request)
        self.acknowledged_at[id] = time.perf_counter()
        self.messages[id] = body.get("data") or {}
        if body["type"] == 4:
            self.whispers[id] = self.messages[id].get("content")
        return reply({"interaction": {"id": str(id), "type": 2}})

    async def _follow_up(self, request):
        self.whispers[_id(request)] = (body := await _body(request))["content"]
        return reply(payloads.message(self._new_id(), body, {}))

    async def _send(self, request):
        self.messages[id := self._new_id()] = await _body(request)
        return self._message(id)

    async def _get(self, request):
        return self._message(_id(request))

    async def _edit(self, request):
        self.messages[_id(request)].update(await _body(request))
        self.edited_at[_id(request)] = time.perf_counter()
        return self._message(_id(request))

    async def _delete(self, request):
        del self.messages[_id(request)]
        return web.Response(status=204)

    async def _react(self, request):
        await self._mark(_id(request), request.match_info["emoji"], payloads.BOT, False, True)
        return reply(None)

    async def _voters(self, request):
        query = {"type": 0, "after": 0, "limit": 25} | dict(request.query)
        users = self.reactions[_id(request)][request.match_info["emoji"]][int(query["type"])]
        page = sorted(id for id in users if id > int(query["after"]))
        return reply([*map(payloads.user, page[: min(int(query["limit"]), 100)])])

    def _new_id(self):
        return time_snowflake(utcnow()) + next(self._ids)

    def _message(self, id):
        if id not in self.messages:
            return reply({"message": "Unknown Message", "code": 10008}, 404)
        return reply(payloads.message(id, self.messages[id], self.reactions[id]))

    async def _mark(self, message, emoji, voter, burst, shown):
        users = self.reactions[message][emoji][burst]
        (users.add if shown else users.discard)(voter)
        name = "MESSAGE_REACTION_ADD" if shown else "MESSAGE_REACTION_REMOVE"
        await self.gateway.dispatch(name, payloads.reaction(message, emoji, voter, burst))


def _id(request):
    return int(request.match_info["id"])


async def _body(request):
    if request.content_type == "application/json":
        return await request.json()
    return json.loads((await request.post())["payload_json"])
