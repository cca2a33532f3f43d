"""The tour that a newcomer gets at a terminal. Its clock moves only when its reader does."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.text import Text

from bot.console.colleagues import best_move
from bot.console.terminal import Read, Terminal
from bot.core.bot import Bot
from bot.core.clock import ManualClock
from games.tea_game.fan import DEFAULT_WINDOW

# With these deals the reader plainly loses the round, and wins a short party.
_ROUND_SEED, _PARTY_SEED = 10, 12
_MORNING = datetime(2027, 3, 2, 10, 30, tzinfo=UTC).timestamp()
_AGREEING = ("", "y", "yes", "ok", "next")
_WELCOME = """\
Welcome to teabot. This is a two-minute tour. You are sam, and your colleagues are ann, bo and \
cy. The clock waits for you, and nothing in the tour is kept."""
_HOW = """\
`Enter` does what the prompt has in brackets. A number presses that button. \
Type `skip` to end the tour, or `quit` to leave."""
_PARTY = """\
You get four face-down cards, A to D, and the highest total wins. On your turn, draw a card, and \
keep it in place of one of yours or discard it. The third Firework ends the game. \
`Enter` plays the suggested move, and `/tea party learn` teaches the rest another time."""
_CONNECT = """\
To put teabot in your own Slack or Discord, leave with `quit` and run `scripts/run setup`, or \
`teabot setup` if you have installed it. That walks you through making the app.

Your colleagues then need to remember one thing: type `/tea`, or `/teabot` on Discord."""


class _Skipped(Exception):
    """The reader has seen enough."""


async def give(console: Console, read: Read, *, pictures: bool) -> None:
    with TemporaryDirectory(prefix="teabot-tour-") as folder:
        clock, rng = ManualClock(_MORNING), Random(_ROUND_SEED)
        bot = Bot(Path(folder), clock, rng=rng, pictures=pictures)
        try:
            # A clock that stands still would never let a limit on taps recover.
            await _Tour(Terminal(bot, console, limits_floods=False), clock, rng, read).run()
        finally:
            await bot.close()


class _Tour:
    def __init__(self, terminal: Terminal, clock: ManualClock, rng: Random, read: Read) -> None:
        self._terminal, self._clock, self._rng, self._read = terminal, clock, rng, read
        self._room, self._screen = terminal.room, terminal.screen

    async def run(self) -> None:
        self._screen.hold()
        # The reader's own panels say all that the edits would, and the pictures are not kept.
        self._screen.shows_edits = self._screen.shows_paths = False
        self._terminal.seat, self._terminal.colleagues.join_parties = "sam", True
        await self._room.open()
        await self._terminal.sit_down()
        self._say(f"{_WELCOME}\n\n{_HOW}")
        with suppress(_Skipped):
            await self._ask("Start the tour")
            await self._round()
            await self._safe()
            await self._party()
        self._screen.heading("4 of 4: Connect it")
        self._say(_CONNECT)
        with suppress(_Skipped):
            await self._ask("Finish the tour")

    async def _round(self) -> None:
        self._screen.heading("1 of 4: A round of tea")
        self._say("In the team's channel, bo types `/tea draw`. Then ann and cy join in.")
        closes_at = self._clock.now() + DEFAULT_WINDOW
        await self._room.type("bo", "draw")
        await self._settle()
        await self._press("Pick a card", until="Leave")
        await self._press("Your usual", "Tea", until="Just this once")
        if self._shows("Pick a card"):
            self._say("When the time is up the cards turn, and the lowest makes the tea.")
            await self._ask("Let the time pass")
            await self._clock.run_to(max(closes_at, self._clock.now()), self._room.bot.tasks.finish)
            await self._settle()
        if self._shows("Sign the whiteboard"):
            self._say("Bad luck. But sign the whiteboard, and you cannot lose your next round.")
            self._screen.shows_edits = True
            await self._press("Sign the whiteboard", until="Tea's ready")
            self._screen.shows_edits = False
        await self._ask("Next")

    async def _safe(self) -> None:
        self._screen.heading("2 of 4: Who is safe")
        self._say(
            "Whoever has signed is called the dealer, and is safe. `/tea` opens your own panel, "
            "which says who that is and leads to everything else."
        )
        await self._ask("/tea", "/tea", until="Kitty")
        await self._ask("Next")

    async def _party(self) -> None:
        self._screen.heading("3 of 4: A party")
        self._say("Queen's Tea Party is a short card game. Open a table, and the others will come.")
        await self._ask("/tea party", "/tea party", until="Start")
        if self._shows("Start"):
            self._say(_PARTY)
            self._rng.seed(_PARTY_SEED)
            await self._press("Start", until="Look at A and B")
        while move := self._suggested_move():
            await self._ask(move, f"[{move}]", until="")
        await self._ask("Next")

    def _suggested_move(self) -> str | None:
        """The reader's own panel knows best. The table has the opening look."""
        visible = self._room.visible_to(self._terminal.seat)
        for shown in sorted(visible, key=lambda each: each.to is None):
            if move := best_move(shown):
                return move.label
        return None

    async def _press(self, label: str, choice: str = "", *, until: str) -> None:
        """Offers a control for as long as it is there."""
        line = f"[{label}] = {choice}" if choice else f"[{label}]"
        while self._terminal.is_asking or self._shows(label):
            if await self._offer(choice or label, line) or self._is_done(until):
                return

    async def _ask(self, label: str, line: str = "", until: str | None = None) -> None:
        """The reader may do the deed their own way, which shows as a control called `until`."""
        while not await self._offer(label, line):
            if until is not None and self._is_done(until):
                return

    def _is_done(self, sign: str) -> bool:
        return not self._terminal.is_asking and self._shows(sign)

    async def _offer(self, label: str, line: str) -> bool:
        """Obeys one line, where Enter stands for `line`. Returns whether it was Enter."""
        terminal = self._terminal
        in_a_form, typed = terminal.is_asking, await terminal.next_line(self._read, label)
        word = None if in_a_form else typed.casefold()
        if word == "skip":
            raise _Skipped
        if word in ("help", "?", "tour"):
            self._say(_HOW)
            return False
        agreed = word in (*_AGREEING, label.casefold())
        await terminal.obey(line if agreed else typed)
        if line or not agreed:
            await self._settle()
        return agreed

    def _shows(self, label: str) -> bool:
        """An empty label is always on show."""
        visible = self._room.visible_to(self._terminal.seat)
        return not label or any(c.label == label for each in visible for c in each.controls())

    async def _settle(self) -> None:
        """Lets the colleagues do all that they mean to, and then shows where that has led."""
        while True:
            await self._clock.run_to(self._clock.now(), self._room.bot.tasks.finish)
            if not self._terminal.colleagues.about_to:
                break
            self._clock.instant = max(self._clock.now(), self._clock.next_alarm)
        self._screen.catch_up()

    def _say(self, words: str) -> None:
        parts = ((part, "cyan" if n % 2 else "") for n, part in enumerate(words.split("`")))
        self._screen.console.print(Text.assemble("\n", *parts))
