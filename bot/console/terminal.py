"""The console at a terminal: completion, numbered buttons, seats and company."""

import re
import sys
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.patch_stdout import patch_stdout
from rich.console import Console

from bot.chat.message import Form, Menu
from bot.console import colleagues, lines
from bot.console.asking import Asking
from bot.console.room import CHANNEL, NAME, OpenForm, Room
from bot.console.screen import Screen
from bot.console.shown import Shown, person
from bot.core.bot import Bot
from bot.framework.registry import COMMANDS
from storage import clubs
from storage.folder import CONSOLE

_WELCOME = """\
This is a tea room in your terminal, with ann, bo and cy for company.
Type /tea to begin. A number presses its button, Tab completes,
"seat bo" makes you bo, and "quit" leaves."""


class _Commands(Completer):
    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        typed = document.text_before_cursor
        known = {f"/tea {each.name}": each.help for each in COMMANDS.values()}
        for each in COMMANDS.values():
            if typed.startswith(start := f"/tea {each.name} "):
                known |= {start + word: "" for option in each.options for word in option.choices}
        known |= {f"seat {name}": "" for name in ("you", *colleagues.NAMES)} | {"quit": ""}
        for text in sorted(known):
            if typed and text.startswith(typed):
                yield Completion(text, -len(typed), display_meta=known[text])


class Terminal:
    def __init__(self, bot: Bot) -> None:
        self._bot, self._seat = bot, "you"
        self._room = Room(bot, self._show, limits_floods=True)
        self._room.on_form = self._ask
        self._asking: Asking | None = None
        self._colleagues = colleagues.Colleagues(self._room, lambda: self._seat)
        self._screen = Screen(Console(highlight=False), bot.clock.now)

    async def run(self) -> int:
        session: PromptSession[str] = PromptSession(
            completer=_Commands(), complete_while_typing=False
        )
        self._screen.tell(_WELCOME)
        with patch_stdout(raw=True):
            self._screen.console = Console(file=sys.stdout, force_terminal=True, highlight=False)
            await self.open()
            while True:
                try:
                    line = (await session.prompt_async(self.prompt)).strip()
                except (EOFError, KeyboardInterrupt):
                    break
                if line.casefold() in ("quit", "exit") and not self._asking:
                    break
                await self.obey(line)
            await self._room.close()
        return 0

    def prompt(self) -> str:
        return self._asking.prompt if self._asking else f"{self._seat}> "

    async def obey(self, line: str) -> None:
        room = self._room
        if self._asking:
            await self._asking.answer(line)
            self._asking = None if self._asking.is_over else self._asking
        elif line.isdecimal():
            await self._press(int(line[:9]))
        elif answer := re.fullmatch(r"(\d{1,9})\s*=\s*(.+)", line):
            await self._press(int(answer[1]), answer[2])
        elif seat := re.fullmatch(rf"(?i)seat\s+@?({NAME})", line):
            self._seat = person(seat[1])
            self._screen.tell(f"You are {self._seat} now.")
        elif (speech := lines.speaker_of(line)) and await lines.act(room, *speech):
            pass
        elif line and not await lines.act(room, self._seat, line):
            await room.type(self._seat, line.removeprefix("tea "))

    async def open(self) -> None:
        await self._room.open()
        await self._room.meet(self._seat)
        self._seat = self._room.admin or self._seat
        club = await self._bot.pool.run(CONSOLE, lambda db: clubs.of_channel(db, CHANNEL))
        if club is None or club.first_round_at is None:
            await self._colleagues.raise_first_round()
        for shown in [each for each in self._room.shown.values() if each.controls()][-3:]:
            if shown.id not in self._screen.printed:
                self._show(shown)

    async def _press(self, number: int, typed: str | None = None) -> None:
        if not 1 <= number <= len(self._screen.numbered):
            self._screen.tell(f"There is no button {number}.")
            return
        shown, control, value = self._screen.numbered[number - 1]
        if shown.to not in (None, self._seat):
            self._screen.tell(f"That button is {shown.to}'s.")
        elif isinstance(control, Menu) and value is None:
            self._screen.show_choices(shown, control)
        else:
            await self._room.press(
                self._seat, shown, control, typed if isinstance(control, Form) else value
            )

    def _ask(self, form: OpenForm) -> None:
        self._asking = Asking(self._room, form, self._screen.tell)

    def _show(self, shown: Shown) -> None:
        if shown.message and shown.to is None and shown.id not in self._screen.printed:
            self._colleagues.notice(shown)
        if shown.to in (None, self._seat):
            self._screen.show(shown)
