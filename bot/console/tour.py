"""The tour that a newcomer gets at a terminal. Its clock moves only when its reader does."""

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

# With these deals the reader makes the tea, and wins a short party. A test holds them to that.
_ROUND_SEED, _PARTY_SEED = 70, 12
_MORNING = datetime(2027, 3, 2, 10, 30, tzinfo=UTC).timestamp()
_WINDOW = 120
_WELCOME = """\
Welcome to teabot. This is a two-minute tour. You are sam, and your colleagues are ann, bo and \
cy. The clock waits for you, and nothing in the tour is kept.

`Enter` does what the prompt has in brackets. A number presses that button. \
Type `skip` to end the tour, or `quit` to leave."""
_CONNECT = """\
To put teabot in your own Slack or Discord, type `quit` and run `teabot setup`, which is \
`scripts/run setup` in a checkout. It walks you through making the app, and checks each token.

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
        await self._room.open()
        self._terminal.seat = "sam"
        await self._terminal.sit_down()
        stops = {"A round of tea": self._round, "Who is safe": self._safe, "A party": self._party}
        self._say(_WELCOME)
        try:
            await self._ask("Start the tour")
            for number, (title, stop) in enumerate(stops.items(), 1):
                self._heading(f"{number} of {len(stops) + 1}: {title}")
                await stop()
        except _Skipped:
            pass
        self._heading("Last: connect it")
        self._say(_CONNECT)

    async def _round(self) -> None:
        closes_at = self._clock.now() + _WINDOW
        self._say("In the team's channel, bo types `/tea draw`. Then ann and cy join in.")
        await self._room.type("bo", "draw")
        await self._settle()
        await self._ask("Pick a card", "[Pick a card]", until="Leave")
        if self._shows("Your usual"):
            await self._ask("Tea, please", "[Your usual] = Tea", until="Just this once")
        self._say("A round stays open for two minutes, so that others can join.")
        await self._ask("Let the two minutes pass")
        await self._clock.run_to(max(closes_at, self._clock.now()), self._room.bot.tasks.finish)
        await self._settle()
        self._say(
            "The lowest card makes the tea. Whoever makes it signs the whiteboard, "
            "and then cannot lose their next round."
        )
        if self._shows("Sign the whiteboard"):
            await self._ask("Sign the whiteboard", "[Sign the whiteboard]", until="Tea's ready")
        await self._ask("Next")

    async def _safe(self) -> None:
        self._say("`/tea` opens your own panel. It says who is safe, and leads to all the rest.")
        await self._ask("/tea", "/tea", until="Kitty")
        await self._ask("Next")

    async def _party(self) -> None:
        self._say("Queen's Tea Party is a short card game. Open a table, and the others will come.")
        await self._ask("/tea party", "/tea party", until="Start")
        self._rng.seed(_PARTY_SEED)
        await self._ask("Start", "[Start]", until="Look at A and B")
        self._say(
            "You have four hidden gifts, A to D, and the best four win. On your turn, draw a card. "
            "Keep it in place of a gift, or discard it. The third Firework ends the game.\n\n"
            "`Enter` plays the suggested move. Type `skip` when you have seen enough."
        )
        # The reader's panel says all that the table's edits would.
        self._screen.shows_edits = False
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

    async def _ask(self, label: str, line: str = "", until: str | None = None) -> None:
        """Waits for Enter, which stands for `line`, and obeys whatever else is typed meanwhile.

        The reader may do the deed their own way. That shows as a button called `until`, and an
        empty one means that any line will do.
        """
        terminal = self._terminal
        while True:
            in_a_form = terminal.is_asking
            typed = await terminal.next_line(self._read, label)
            if typed.casefold() == "skip" and not in_a_form:
                raise _Skipped
            agreed = not in_a_form and typed.casefold() in ("", label.casefold())
            await terminal.obey(line if agreed else typed)
            if line or not agreed:
                await self._settle()
            if agreed or (until is not None and not terminal.is_asking and self._shows(until)):
                return

    def _shows(self, label: str) -> bool:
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

    def _heading(self, title: str) -> None:
        self._screen.console.print()
        self._screen.console.rule(Text(title, "bold"), align="left", style="dim")

    def _say(self, words: str) -> None:
        parts = ((part, "cyan" if n % 2 else "") for n, part in enumerate(words.split("`")))
        self._screen.console.print(Text.assemble("\n", *parts))
