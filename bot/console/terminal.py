"""The room as a person at a terminal has it: numbered buttons, forms, seats and company."""

import re
from collections.abc import Awaitable, Callable

from rich.console import Console

from bot.chat.message import Form, Menu
from bot.console import lines
from bot.console.asking import Asking
from bot.console.colleagues import Colleagues
from bot.console.room import NAME, OpenForm, Room
from bot.console.screen import Screen
from bot.console.shown import Shown, person
from bot.core.bot import Bot

# Shows a prompt, and returns the line. It raises EOFError if the person leaves.
Read = Callable[[str], Awaitable[str]]


class Terminal:
    def __init__(self, bot: Bot, console: Console, *, limits_floods: bool = True) -> None:
        self.seat = "you"
        self.room = Room(bot, self._show, limits_floods=limits_floods)
        self.room.on_form = self._ask
        self.colleagues = Colleagues(self.room, lambda: self.seat)
        self.screen = Screen(console, bot.clock.now)
        self._asking: Asking | None = None

    async def sit_down(self) -> None:
        """Takes the admin's seat in the open room, and shows what can still be pressed."""
        if self.room.admin is None:
            await self.room.meet(self.seat)
            await self.colleagues.move_in()
        self.seat = self.room.admin or self.seat
        for shown in [each for each in self.room.shown.values() if each.controls()][-3:]:
            self._show(shown)

    @property
    def is_asking(self) -> bool:
        return self._asking is not None

    async def next_line(self, read: Read, offer: str = "") -> str:
        """The prompt has `offer` in brackets, unless a form is being filled in."""
        prompt = f"{self.seat} [{offer}]> " if offer else f"{self.seat}> "
        line = (await read(self._asking.prompt if self._asking else prompt)).strip()
        if line.casefold() in ("quit", "exit"):
            raise EOFError
        return line

    async def obey(self, line: str) -> None:
        room = self.room
        if self._asking:
            await self._asking.answer(line)
            self._asking = None if self._asking.is_over else self._asking
        elif line.isdecimal():
            await self._press(int(line[:9]))
        elif answer := re.fullmatch(r"(\d{1,9})\s*=\s*(.+)", line):
            await self._press(int(answer[1]), answer[2])
        elif seat := re.fullmatch(rf"(?i)seat\s+@?({NAME})", line):
            self.seat = person(seat[1])
            self.screen.tell(f"You are {self.seat} now.")
        elif (speech := lines.speaker_of(line)) and await lines.act(room, *speech):
            pass
        elif line and not await lines.act(room, self.seat, line):
            await room.type(self.seat, line.removeprefix("tea "))

    async def _press(self, number: int, typed: str | None = None) -> None:
        if not 1 <= number <= len(self.screen.numbered):
            self.screen.tell(f"There is no button {number}.")
            return
        shown, control, value = self.screen.numbered[number - 1]
        if shown.to not in (None, self.seat):
            self.screen.tell(f"That button is {shown.to}'s.")
        elif isinstance(control, Menu) and value is None:
            self.screen.show_choices(shown, control)
        else:
            await self.room.press(
                self.seat, shown, control, typed if isinstance(control, Form) else value
            )

    def _ask(self, form: OpenForm) -> None:
        self._asking = Asking(self.room, form, self.screen.tell)

    def _show(self, shown: Shown) -> None:
        self.colleagues.notice(shown)
        if shown.to in (None, self.seat):
            self.screen.show(shown)
