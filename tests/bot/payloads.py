"""The JSON that Discord sends, with only the fields that discord.py needs."""

BOT, GUILD, CHANNEL = 900, 5 << 22, 902
EVERYTHING = str(2**50 - 1)
_THEN = "2026-01-01T00:00:00+00:00"


def user(id):
    return {"id": str(id), "username": "u", "discriminator": "0", "avatar": None, "bot": id == BOT}


def member(id):
    return {"user": user(id), "roles": [], "joined_at": _THEN, "flags": 0}


def application():
    facts = {"name": "Mummery", "description": "", "icon": None, "verify_key": ""}
    rules = {"bot_public": True, "bot_require_code_grant": False}
    return {"id": str(BOT), "owner": user(1), **facts, **rules}


def channel():
    return {"id": str(CHANNEL), "type": 0, "name": "stage", "position": 0}


def guild():
    everyone = {"id": str(GUILD), "name": "@everyone", "permissions": EVERYTHING}
    parts = {"roles": [everyone], "channels": [channel()], "members": [member(BOT)]}
    return {"id": str(GUILD), "name": "Theatre", "unavailable": False, "member_count": 1, **parts}


def command(id, name, asker, options):
    given = [
        {"name": option, "value": value, "type": 4 if isinstance(value, int) else 3}
        for option, value in options.items()
    ]
    return {
        "id": str(id),
        "token": str(id),
        "application_id": str(BOT),
        "type": 2,
        "version": 1,
        "guild_id": str(GUILD),
        "channel": channel(),
        "member": member(asker),
        "app_permissions": EVERYTHING,
        "attachment_size_limit": 10 * 2**20,
        "data": {"id": "1", "name": name, "type": 1, "options": given},
    }


def message(id, body, reactions):
    """`reactions` holds the set of users for each emoji and type."""
    counts = [
        {
            "emoji": {"id": None, "name": emoji},
            "count": len(plain) + len(bursts),
            "count_details": {"normal": len(plain), "burst": len(bursts)},
            "me": BOT in plain,
        }
        for emoji, (plain, bursts) in reactions.items()
        if plain or bursts
    ]
    return {
        "id": str(id),
        "channel_id": str(CHANNEL),
        "author": user(BOT),
        "type": 0,
        "content": body.get("content") or "",
        "embeds": body.get("embeds", []),
        "flags": body.get("flags", 0),
        "reactions": counts,
    }


def reaction(message, emoji, voter, burst):
    return {
        "user_id": str(voter),
        "guild_id": str(GUILD),
        "channel_id": str(CHANNEL),
        "message_id": str(message),
        "member": member(voter),
        "emoji": {"id": None, "name": emoji},
        "burst": burst,
        "type": int(burst),
    }
