"""Every word that the console says on a tour of the whole bot.

After changing some words on purpose, run this with TEABOT_RECORD=1, and read the diff.
"""

import os
from pathlib import Path

from bot.chat.controls import seal
from bot.chat.request import Pressed, Reacted, Typed
from bot.core.metrics import TIMERS as FIRED
from bot.features.votes.voting import MOTIONS
from bot.framework import pages
from bot.framework.parsing import parse
from bot.framework.registry import COMMANDS, PRESSES, TIMERS
from tests.support import tour

RECORDED = Path(__file__).with_name("transcripts")
# They follow a restore, a platform's slowness or lack of a private way, and drawing.
NOT_IN_A_CONSOLE = {"spoilt", "names", "unremind", "picture"}
# A tour has no list long enough to page.
PAGES = ("biscuits", "fund", "board", "players", "today", "history", "away", "chores")


def verb_of(control):
    return pages.split(control.partition("~")[0])[1].split(":")[0]


def fired():
    samples = FIRED.collect()[0].samples
    return {each.labels["kind"]: each.value for each in samples if each.name.endswith("_total")}


async def test_a_tour_of_every_command_press_timer_and_motion(console):
    commands, verbs, before, ask = set(), set(), fired(), console.room.ask

    async def noting(user, act, on=None):
        if isinstance(act, Typed):
            commands.add(parse(act.text).command)
        elif isinstance(act, Reacted):
            verbs.add(on.message.reactions[act.emoji][not act.added].split(":")[0])
        else:
            verbs.add(verb_of(act.control))
        console.transcript.append(f"> {user}: {verb_of(str(act[0]))}")
        return await ask(user, act, on)

    console.room.ask, said = noting, {}
    for stop in tour.STOPS:
        if stop is tour.splitting:
            for verb in PAGES:
                await noting("ann", Pressed(seal(console.server, f"{verb}:1")))
            for action in ("language:en",):
                await noting("ann", Pressed(seal(console.server, action)))
            await console.flush()
        await stop(console)
        said[f"{stop.__name__}.txt"] = "\n".join(console.transcript) + "\n"
        console.transcript.clear()

    for name in said if os.environ.get("TEABOT_RECORD") else ():
        (RECORDED / name).write_text(said[name], "utf-8")
    assert (set(COMMANDS) - commands, set(PRESSES) - verbs) == (set(), set())
    kinds = {kind for kind, times in fired().items() if times > before.get(kind, 0)}
    assert set(TIMERS) - kinds == NOT_IN_A_CONSOLE
    votes = console.club["votes"]
    assert {each["kind"] for each in votes if each["status"] == "passed"} == set(MOTIONS)
    assert {each.name for each in RECORDED.iterdir()} == set(said)
    for name in said:
        assert said[name] == (RECORDED / name).read_text("utf-8"), name
