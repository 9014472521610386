"""/ratings."""

import asyncio
from datetime import UTC, datetime

from discord import app_commands

from mummery_bot.base import Cog, Interaction
from mummery_bot.posting import audience_of
from mummery_bot.replies import show
from mummery_bot.results import EMBARGO, results_card
from mummery_engine.ratings.chart import draw_chart
from mummery_engine.ratings.report import build_report


class Ratings(Cog):
    """The figures pool everyone's votes. The pieces are only those of whoever asks."""

    @app_commands.command()
    async def ratings(self, interaction: Interaction) -> None:
        """See how each method is rated, and the best pieces here"""
        async with self.bot.usher.turn(interaction, "ratings"):
            audience, until = audience_of(interaction), datetime.now(UTC) - EMBARGO
            report = await build_report(self.bot.store, audience, trials_until=until)
            ballots = await self.bot.store.ballots.on([kept.id for kept in report.best])
            chart = await asyncio.to_thread(draw_chart, report) if report.rows else b""
        await show(interaction, results_card(report, ballots, chart, self.bot.screen))
