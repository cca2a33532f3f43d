"""Slack command to acknowledgement, beside Bolt at its quickest with one durable commit.

It times 3,000 taps from the stand-in's side. teabot and its yardstick each have a process, and
take turns.
"""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from pathlib import Path

from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_sdk.web.async_client import AsyncWebClient

from benchmarks.bare import bare_file, bare_transaction
from benchmarks.figure import Figure, in_turns, p99, time_ratio
from benchmarks.taps import in_or_out
from tests.support.processes import running
from tests.support.slack_stand_in import SlackStandIn


async def figures(folder: Path) -> AsyncIterator[Figure]:
    async with (
        SlackStandIn(check_blocks=False) as ours,
        SlackStandIn(check_blocks=False) as theirs,
        running(folder, ours.settings),
        running(folder, theirs.settings, ("-m", __name__)),
    ):

        async def ask_teabot(turn: int) -> None:
            user, joins = in_or_out(turn)
            ack = await ours.deliver(ours.command(user, "CTEA", "draw" if joins else "leave"))
            assert ack["payload"]["text"].startswith("You're in" if joins else "You've left")

        await ours.deliver(ours.command("UANN", "CTEA", "draw 15m"))
        teabot, bolt = await in_turns(
            3000,
            ask_teabot,
            lambda _: theirs.deliver(theirs.command("U1", "CTEA", "draw")),
            gap=0.004,
        )
    yield time_ratio("median", teabot, bolt, 1.25)
    yield time_ratio("p99", teabot, bolt, summary=p99)


async def do_nothing() -> None:
    client = AsyncWebClient(os.environ["SLACK_BOT_TOKEN"], os.environ["SLACK_API_URL"])
    app = AsyncApp(
        client=client, process_before_response=True, attaching_conversation_kwargs_enabled=False
    )
    db = await bare_file(Path("bare.db"))

    @app.command("/tea")
    async def tea(ack: AsyncAck, body: dict[str, str]) -> None:
        await bare_transaction(db, body["trigger_id"])
        await ack("Done.")

    await AsyncSocketModeHandler(app).connect_async()
    print("started", file=sys.stderr, flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(do_nothing())
