"""A simulated server with the bot in it."""

import discord
from discord import app_commands

from mummery_bot.client import Bot
from mummery_engine import Engine, MummeryError, Piece, SceneRequest, Settings, Speech
from mummery_engine.pieces import Draft
from mummery_engine.settings import BotSettings

KEYS = {score: f"{score}\ufe0f\u20e3" for score in range(1, 6)}
KITCHEN = "COOK: The soup is cold again.\nMAID: Then light the stove.\nCOUNT: I want my soup.\n"


async def install(theatre, tmp_path, name="kitchen", text=KITCHEN):
    (path := tmp_path / f"{name}.txt").write_text(text, "utf-8")
    await theatre.env.bot.engine.library.add(name, [path])


def scene_of(*lines, title="A Scene"):
    lines = tuple(Speech("ORLA", line) if isinstance(line, str) else line for line in lines)
    return Piece("scene", title, 7, "marigold", "reply", lines, request=SceneRequest(seed=7))


def write_instead(monkeypatch, piece):
    """Have the engine write this scene, whatever is asked for."""
    monkeypatch.setattr(
        "mummery_engine.scenes.methods.write_scene",
        lambda *_: Draft(piece.title, iter(piece.lines)),
    )


class Theatre:
    def __init__(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("stage")
        self.alice, self.bob = self.member("alice"), self.member("bob")
        managers = discord.Permissions(manage_guild=True, manage_messages=True)
        role = self.guild.create_role("managers", permissions=managers)
        self.manager = self.guild.add_member(env.create_user("manager"), roles=[role])

    @staticmethod
    def new_bot(scene=None, **bot):
        bot = BotSettings(**{"cooldown_seconds": 0, "shard_count": 1, **bot})
        return Bot(Engine(Settings(scene=scene or SceneRequest(lines=6), bot=bot)))

    @staticmethod
    def expected(error):
        cause = getattr(error, "original", error)
        return isinstance(cause, MummeryError | discord.HTTPException | app_commands.CheckFailure)

    @property
    def store(self):
        return self.env.bot.store

    def member(self, name, **kind):
        return self.guild.add_member(self.env.create_user(name, **kind))

    def channel_without(self, **denied):
        """Return a channel where the bot alone lacks some permissions."""
        overwrite = discord.PermissionOverwrite(**dict.fromkeys(denied, False))
        return self.guild.create_text_channel("locked", overwrites={self.env.bot.user: overwrite})

    async def ask(self, command, **options):
        return await self.alice.slash(self.channel, command, **options)

    async def post(self, command="scene", **options):
        """Return the one public message that a command leaves."""
        before = len(self.channel.history())
        result = await self.ask(command, **options)
        assert len(self.channel.history()) == before + 1, self.env.transcript()
        return result.response.message

    def refusal(self, result):
        """Return the private error that an interaction ended in, having left nothing public."""
        (message,) = [message for message in (result.response, *result.followups) if message]
        assert message.ephemeral
        assert not message.embeds
        return message.content

    async def votes(self):
        """Return the number and the mean of the votes on the latest piece."""
        (kept,) = await self.store.history(limit=1, audience=self.guild.id)
        return kept.votes, kept.mean

    async def stop_bot(self):
        for cog in list(self.env.bot.cogs):
            await self.env.bot.remove_cog(cog)
        await self.env.settle()
        await self.store.close()

    async def restart(self, meanwhile=lambda backend: None, **settings):
        """Start a new bot on the same database. It hears nothing of what `meanwhile` does."""
        await self.stop_bot()
        backend = self.env.backend
        listeners, backend.subscribers[:] = list(backend.subscribers), []
        meanwhile(backend)
        backend.subscribers[:] = listeners
        await self.env.restart_bot(self.new_bot(**settings))

    async def emit(self, event, payload):
        self.env.backend.emit(event, payload)
        await self.env.settle()

    def attached(self, message):
        (attachment,) = message.attachments
        return attachment.filename, self.env.backend.cdn.get(attachment.url)

    def requests(self, method, ending=""):
        made = self.env.http_requests
        return [each for each in made if each.method == method and each.path.endswith(ending)]

    def check_nothing_could_ping(self):
        for request in self.env.http_requests:
            body = request.json if isinstance(request.json, dict) else {}
            body = body.get("data") or body
            if body.get("content") or body.get("embeds"):
                assert body["allowed_mentions"] == {"parse": []}, request
