"""Discord command to response, beside discord.py with one single-hop durable commit.

It times 3,000 taps from the stand-in's side. teabot and its yardstick each have a process, and
take turns.
"""

import asyncio
import sys
from collections.abc import AsyncIterator
from pathlib import Path

import discord
from discord import app_commands

from benchmarks.bare import bare_file, bare_transaction
from benchmarks.figure import Figure, in_turns, time_ratio
from benchmarks.taps import in_or_out
from tests.support.discord_stand_in import TOKEN, DiscordStandIn, aim_at
from tests.support.processes import running


async def figures(folder: Path) -> AsyncIterator[Figure]:
    async with (
        DiscordStandIn() as ours,
        DiscordStandIn() as theirs,
        running(folder, {"DISCORD_TOKEN": TOKEN}, ("-m", "tests.support.aimed", ours.url)),
        running(folder, {}, ("-m", __name__, theirs.url)),
    ):

        async def ask_teabot(turn: int) -> None:
            user, joins = in_or_out(turn)
            reply = await ours.command(100 + int(user[1:]), "draw" if joins else "leave")
            assert reply.startswith(("You're in", "You've left")), reply

        await ours.identified.get(), await theirs.identified.get()
        await ours.command(1, "draw")
        teabot, bare = await in_turns(
            3000, ask_teabot, lambda _: theirs.command(1, "draw"), gap=0.004
        )
    yield time_ratio("median", teabot, bare, 1.25)


async def do_nothing() -> None:
    client = discord.Client(intents=discord.Intents(guilds=True))
    db = await bare_file(Path("bare.db"))
    tea = app_commands.Group(name="tea", description="Tea")
    app_commands.CommandTree(client).add_command(tea)

    @tea.command()
    async def draw(interaction: discord.Interaction) -> None:
        await bare_transaction(db, interaction.id)
        await interaction.response.send_message("Done.", ephemeral=True)

    print("started", file=sys.stderr, flush=True)
    await client.start(TOKEN)


if __name__ == "__main__":
    aim_at(sys.argv.pop())
    asyncio.run(do_nothing())
