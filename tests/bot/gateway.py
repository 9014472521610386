"""Discord's gateway on loopback: hello, identify, heartbeats, and resuming with replay."""

from contextlib import suppress

from aiohttp import web

from tests.bot import payloads


class Session:
    def __init__(self):
        self.socket = None
        self.events = []

    async def dispatch(self, name, data):
        self.events.append({"op": 0, "s": len(self.events) + 1, "t": name, "d": data})
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_json(self.events[-1])


class Gateway:
    def __init__(self):
        self.url = ""
        self.sessions = []
        self.identified = []
        self.resumed = 0
        self.close_codes = []
        self.refuse_with = None
        self._transports = []

    async def dispatch(self, name, data):
        for session in self.sessions:
            await session.dispatch(name, data)

    def drop(self):
        """Cut every connection without a word."""
        for session in self.sessions:
            session.socket = None
        while self._transports:
            self._transports.pop().abort()

    async def invalidate(self):
        """End every session, so that what it misses is never replayed."""
        for session in self.sessions:
            socket, session.socket = session.socket, None
            if socket is not None and not socket.closed:
                await socket.send_json({"op": 9, "d": False})

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        self._transports.append(request.transport)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            match frame.json():
                case {"op": 1}:
                    await socket.send_json({"op": 11})
                case {"op": 2} if self.refuse_with:
                    await socket.close(code=self.refuse_with)
                case {"op": 2, "d": data}:
                    await self._identify(socket, data)
                case {"op": 6, "d": data}:
                    await self._resume(socket, data)
        self.close_codes.append(socket.close_code)
        return socket

    async def _identify(self, socket, data):
        self.identified.append(data)
        ready = {
            "user": payloads.user(payloads.BOT),
            "guilds": [{"id": str(payloads.GUILD), "unavailable": True}],
            "session_id": str(len(self.sessions)),
            "resume_gateway_url": self.url,
            "shard": data["shard"],
        }
        self.sessions.append(session := Session())
        session.socket = socket
        await session.dispatch("READY", ready)
        await session.dispatch("GUILD_CREATE", payloads.guild())

    async def _resume(self, socket, data):
        session, sent = self.sessions[int(data["session_id"])], data["seq"]
        while sent < len(session.events):
            await socket.send_json(session.events[sent])
            sent += 1
        session.socket = socket
        await session.dispatch("RESUMED", {})
        self.resumed += 1
