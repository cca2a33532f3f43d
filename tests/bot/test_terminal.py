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


async def test_a_form_is_asked_field_by_field_and_only_a_bad_one_is_asked_again(tmp_path, capsys):
    bot = Bot(tmp_path, ManualClock(0), rng=Random(1))
    terminal = Terminal(bot)
    await terminal.open()

    async def answer(*lines):
        prompts = []
        for line in lines:
            prompts.append(terminal.prompt())
            await terminal.obey(line)
        return prompts

    await answer("/tea chore", "[Start a chore]")
    assert await answer("bins", "@ann, Bo", "1 3", "noonish", "", "9:30", "") == [
        "What is the chore? ",
        "Who shares it? ",
        "Draw on these days ",
        "At what time? ",
        "Does it need the office? [Yes: only people who are in] ",
        "At what time? ",
        "you> ",
    ]
    said = capsys.readouterr().out
    assert "“noonish” isn't a time" in said and "@ann, @bo" in said and "Mon, Wed 09:30" in said

    await answer("[Change the schedule]")
    assert (await answer("9", "-", "", ""))[:2] == [
        "How often? [Every week] ",
        "Draw on these days [Mon, Wed] ",
    ]
    assert "only by hand" in capsys.readouterr().out
    assert (await answer("[Change the crew]", "cancel", ""))[-1] == "you> "
    await bot.close()
