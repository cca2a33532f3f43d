"""The console at a terminal, and its tour."""

import io
import re
from random import Random

import pytest
from rich.console import Console

from bot.console.sitting import sit
from bot.core.bot import Bot
from bot.core.clock import ManualClock


class Reader:
    """Types each line at a prompt, and then leaves.

    A number is seconds to let pass first, and `#Label` is that button's number.
    """

    def __init__(self, bot, lines):
        self._bot, self._lines, self.prompts, self.out = bot, iter(lines), [], io.StringIO()

    @property
    def said(self):
        return self.out.getvalue()

    async def read(self, prompt):
        self.prompts.append(prompt)
        clock, line = self._bot.clock, next(self._lines, None)
        while isinstance(line, int):
            await clock.run_to(clock.now() + line, self._bot.tasks.finish)
            line = next(self._lines, None)
        if line is None:
            raise EOFError
        if line.startswith("#"):
            line = re.findall(rf"\[(\d+) {line[1:]}\]", self.said)[-1]
        print(prompt, line, file=self.out)
        return line


async def sitting(data, *lines, width=80):
    bot = Bot(data, ManualClock(0), rng=Random(1), pictures=False)
    reader = Reader(bot, lines)
    await sit(bot, Console(file=reader.out, width=width), reader.read, pictures=False)
    await bot.close()
    return reader


@pytest.mark.parametrize("width", [80, 50])
async def test_enter_alone_takes_a_newcomer_through_the_tour(tmp_path, width):
    reader = await sitting(tmp_path, *[""] * 25, width=width)
    assert reader.prompts.index("you> ") <= 20
    story = (
        "Cards are turned in 2 minutes", "@sam makes the tea, with the 4♦",
        "Dealing, so safe next round: @sam",
        "Seated (4 of 6): @sam, @ann, @bo, @cy", "@sam wins", "teabot setup", "Your own tea room",
    )  # fmt: skip
    assert re.search(".*".join(map(re.escape, story)), " ".join(reader.said.split()))
    assert "can't see" not in reader.said and "Too late" not in reader.said
    screens = re.split(r"(?m)^\w+ \[.*\]> .*", reader.said)
    assert width < 80 or max(len(each.splitlines()) for each in screens) <= 24
    assert max(map(len, reader.said.splitlines())) <= width


async def test_the_tour_waits_while_its_reader_does_other_things(tmp_path):
    detours = ("", "#More", "/tea help", "nonsense", "99", "/tea fund", "[Note a purchase]")
    reader = await sitting(tmp_path, *detours, "1.45", "", "", "", "", "#Pick a card")
    assert "There is no button 99" in reader.said and "spent £1.45" in reader.said
    assert "makes the tea," not in reader.said
    assert reader.prompts[-2:] == ["sam [Pick a card]> ", "sam [Tea]> "]


@pytest.mark.parametrize(
    "wayward",
    [
        "[Leave]",
        "[Reveal]",
        "[Volunteer]",
        "[End game]",
        "/tea cancel",
        "seat bo",
        "/tea settings language de",
    ],
)
async def test_the_tour_ends_whatever_is_done_on_the_way(tmp_path, wayward):
    reader = await sitting(tmp_path, *[wayward, ""] * 6, *[""] * 60)
    assert "Your own tea room" in reader.said
    offered = re.findall(r"(?m)^\w+ \[.*\]>  ?\n+.*\n.*", reader.said)
    assert len(offered) > 3 and not any("can't see a control" in each for each in offered)


async def test_the_tour_keeps_nothing_and_comes_once_unless_it_is_asked_for(tmp_path):
    assert "Welcome" in (await sitting(tmp_path, "", "quit")).said
    first = await sitting(tmp_path, *[""] * 5, "skip", "", "/tea history")
    assert "teabot setup" in first.said and "No round has been played yet" in first.said
    assert "Welcome" not in (await sitting(tmp_path)).said
    assert "Welcome" in (await sitting(tmp_path, "tour")).said


async def test_colleagues_join_a_round_which_turns_when_it_says(tmp_path):
    reader = await sitting(tmp_path, "skip", "", "/tea draw 30s", 29, "#More")
    assert "In: @you, @ann, @bo, @cy" in reader.said and "makes the tea" not in reader.said
    reader = await sitting(tmp_path, 31, "seat bo", "/tea settings admins-only on")
    assert "2 × tea, milk, no sugar" in reader.said and "Only a server admin" in reader.said


async def test_after_the_tour_a_party_waits_for_its_only_player(tmp_path):
    lines = ("/tea party", 9, "[Play with house players]", 1, "[Look at A and B]", 300, "[Draw]")
    said = (await sitting(tmp_path, "skip", "", *lines)).said
    assert "You drew" in said and "ran out of time" not in said


async def test_quit_leaves_from_inside_a_form(tmp_path):
    reader = await sitting(tmp_path, "skip", "", "/tea chore", "[Start a chore]", "quit", "bo")
    assert reader.prompts[-1] == "What is the chore? "


async def test_a_form_is_asked_field_by_field_and_only_a_bad_one_is_asked_again(tmp_path):
    fields = ("bins", "@ann, Bo", "1 3", "noonish", "", "9:30", "")
    reader = await sitting(tmp_path, "skip", "", "/tea chore", "[Start a chore]", *fields)
    assert reader.prompts[4:] == [
        "What is the chore? ",
        "Who shares it? ",
        "Draw on these days ",
        "At what time? ",
        "Does it need the office? [Yes: only people who are in] ",
        "At what time? ",
        "you> ",
        "you> ",
    ]
    said = reader.said
    assert "“noonish” isn't a time" in said and "@ann, @bo" in said and "Mon, Wed 09:30" in said

    change = ("[Change the schedule]", "9", "-", "", "")
    reader = await sitting(tmp_path, "/tea chore bins", *change, "[Change the crew]", "cancel")
    assert reader.prompts[2:4] == ["How often? [Every week] ", "Draw on these days [Mon, Wed] "]
    assert "only by hand" in reader.said and reader.prompts[-1] == "you> "
