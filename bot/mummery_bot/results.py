"""How the report of the votes looks in Discord."""

from datetime import timedelta

from mummery_bot.cards import Card, titled
from mummery_bot.markdown import LONGEST_NAME, leading, literal
from mummery_bot.screening import Screen
from mummery_engine.plurals import counted
from mummery_engine.ratings.records import Ballot, Kept
from mummery_engine.ratings.report import Report
from mummery_engine.ratings.results import Row
from mummery_engine.ratings.tables import HEADINGS, cells

EMBARGO = timedelta(days=1)
"""How long a blind trial stays out of the figures, while people vote on it."""

_EMBARGO_NOTE = "Votes on a blind trial show here once it is a day old."
_CHART = "ratings.png"
_LONGEST_FIELD = 1024
_ROOM_FOR_METHODS = 3000  # with two fields, under the 6,000 of a whole embed
_LONGEST_TITLE = 60


def results_card(report: Report, ballots: dict[int, Ballot], chart: bytes, screen: Screen) -> Card:
    """Return the methods, the findings and the best pieces, which link to their messages."""
    if not report.rows:
        invitation = "No votes to show yet. Try `/rate`, and react from 1 to 5."
        return Card(titled("Ratings", f"{invitation} {_EMBARGO_NOTE}"))
    methods = leading(map(_method, report.rows), _ROOM_FOR_METHODS, "\n\n")
    embed = titled("Ratings", "\n\n".join(methods))
    best = [_entry(kept, ballots.get(kept.id), screen) for kept in report.best]
    fields = {
        "Findings": [literal(finding, _LONGEST_FIELD) for finding in report.findings],
        "Best here": best or ["Nothing has been rated here yet."],
    }
    for name, lines in fields.items():
        value = "\n".join(leading(lines, _LONGEST_FIELD, "\n"))
        embed.add_field(name=name, value=value, inline=False)
    totals = f"{counted(report.votes, 'vote')} on {counted(report.pieces, 'piece')}"
    embed.set_footer(text=f"{totals}, from everywhere that this bot is used. {_EMBARGO_NOTE}")
    return Card(embed.set_image(url=f"attachment://{_CHART}"), _CHART, chart)


def _method(row: Row) -> str:
    cell = dict(zip(HEADINGS, cells(row), strict=True))
    interval = f" (95% CI {cell['95% CI']})" if row.interval else ""
    return (
        f"**{literal(row.caption, LONGEST_NAME)}**\n"
        f"`{cell['1–5']}` mean **{cell['Mean']}**{interval}\n"
        f"{counted(row.votes, 'vote')} on {counted(row.pieces, 'piece')}, {cell['Blind']} blind"
    )


def _entry(kept: Kept, ballot: Ballot | None, screen: Screen) -> str:
    entry = f"**{kept.mean:.2f}** from {counted(kept.votes, 'vote')}: "
    entry += literal(screen.text(kept.piece.title), _LONGEST_TITLE)
    if ballot:
        place = f"{ballot.guild or '@me'}/{ballot.channel}/{ballot.message}"
        entry += f" · [read](https://discord.com/channels/{place})"
    return entry
