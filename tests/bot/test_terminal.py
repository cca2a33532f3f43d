"""The console at a terminal."""

import re
from random import Random

from bot.console.terminal import Terminal
from bot.core.bot import Bot
from bot.core.clock import ManualClock


async def test_a_newcomer_sees_a_whole_round_in_half_a_minute_and_can_join_by_number(
    tmp_path, capsys
):
    bot = Bot(tmp_path, clock := ManualClock(0), rng=Random(1))
    terminal = Terminal(bot)

    async def after(seconds, *lines):
        for line in lines:
            await terminal.obey(line)
        await clock.run_to(clock.now() + seconds, bot.tasks.finish)
        return capsys.readouterr().out

    await terminal.open()
    number = re.search(r"\[(\d+) Pick a card\]", await after(1))[1]
    result = await after(25, number)
    assert "makes the tea," in result and "2 × tea, milk, no sugar" in result
    assert "There is no button 99" in await after(0, "99")
    assert "Only a server admin" in await after(0, "seat bo", "/tea cancel")
    await bot.close()
