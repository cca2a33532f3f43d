"""The console at a terminal: completion, numbered buttons, seats and company."""

import re
import sys
from collections.abc import Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.patch_stdout import patch_stdout
from rich.console import Console
from rich.text import Text

from bot.chat.message import Bold, Code, Control, Form, Line, Mention, Menu
from bot.console import colleagues, images, lines
from bot.console.asking import Asking
from bot.console.room import CHANNEL, NAME, OpenForm, Room
from bot.console.shown import Shown, person
from bot.console.text import line_text, span_text
from bot.core.bot import Bot
from bot.framework.registry import COMMANDS
from storage import clubs
from storage.folder import CONSOLE

_WELCOME = """\
This is a tea room in your terminal, with ann, bo and cy for company.
Type /tea to begin. A number presses its button, Tab completes,
"seat bo" makes you bo, and "quit" leaves."""
_MARGIN = 2
_STYLES: dict[type, str] = {Bold: "bold", Code: "cyan", Mention: "magenta"}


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
        self._numbered: list[tuple[Shown, Control, str | None]] = []
        self._printed: dict[int, tuple[tuple[Line, ...], list[Control]]] = {}
        self._pictured: dict[int, str] = {}
        self._console = Console(highlight=False)

    async def run(self) -> int:
        session: PromptSession[str] = PromptSession(
            completer=_Commands(), complete_while_typing=False
        )
        self._console.print(_WELCOME, style="dim")
        with patch_stdout(raw=True):
            self._console = Console(file=sys.stdout, force_terminal=True, highlight=False)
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
            self._console.print(f"You are {self._seat} now.", style="dim")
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
            if shown.id not in self._printed:
                self._show(shown)

    async def _press(self, number: int, typed: str | None = None) -> None:
        if not 1 <= number <= len(self._numbered):
            self._console.print(f"There is no button {number}.", style="dim")
            return
        shown, control, value = self._numbered[number - 1]
        if shown.to not in (None, self._seat):
            self._console.print(f"That button is {shown.to}'s.", style="dim")
        elif isinstance(control, Menu) and value is None:
            choices = (self._number(shown, control, *each) for each in control.choices)
            self._console.print(*self._in_rows(choices), sep="\n")
        else:
            await self._room.press(
                self._seat, shown, control, typed if isinstance(control, Form) else value
            )

    def _ask(self, form: OpenForm) -> None:
        self._asking = Asking(
            self._room, form, lambda words: self._console.print(Text(words, "dim"))
        )

    def _number(self, shown: Shown, control: Control, label: str, value: str | None = None) -> Text:
        self._numbered.append((shown, control, value))
        arrow = " ▾" if isinstance(control, Menu) and value is None else ""
        return Text(f"[{len(self._numbered)} {label}{arrow}]", "green")

    def _in_rows(self, buttons: Iterable[Text]) -> list[Text]:
        """Wrapping at any space would cut a button in half."""
        rows: list[Text] = []
        for button in buttons:
            if rows and rows[-1].cell_len + button.cell_len + _MARGIN < self._console.width:
                rows[-1] = Text(" ").join([rows[-1], button])
            else:
                rows.append(button)
        return rows

    def _show(self, shown: Shown) -> None:
        if shown.message is None or shown.to not in (None, self._seat):
            return
        before = self._printed.get(shown.id) if shown.to is None else None
        self._printed[shown.id] = shown.message.all_lines(), shown.controls()
        if before is None and shown.to is None:
            self._colleagues.notice(shown)
        # A terminal cannot edit what has scrolled by, so an edit shows what is new in it.
        old_lines, old_controls = before or ((), [])
        margin = Text("↻ " if before else "┆ " if shown.to else "┃ ", "dim" if before else "yellow")
        now = self._bot.clock.now()
        rows = [
            Text.assemble(
                *(
                    (span_text(span, now, shown.message.language), _STYLES.get(type(span), ""))
                    for span in line
                )
            )
            for line in shown.message.all_lines()
            if line not in old_lines
        ]
        fresh = [each for each in shown.controls() if each not in old_controls]
        rows += self._in_rows(self._number(shown, each, each.label) for each in fresh)
        if before is None:
            where = [
                text
                for text, so in (("only you see this", shown.to), ("in the thread", shown.thread))
                if so
            ]
            self._console.print(Text(f"\n({', '.join(where)})" if where else "", "dim"))
        for row in rows:
            for part in row.wrap(self._console, self._console.width - _MARGIN):
                self._console.print(margin + part)
        if (picture := shown.message.picture) and self._pictured.get(shown.id) != picture.ref:
            self._pictured[shown.id] = picture.ref
            if inline := images.escape_for(picture.ref):
                print(inline, file=self._console.file)
            else:
                # A terminal that cannot show it gets its words.
                alt = line_text(picture.alt, now, shown.message.language)
                for row in Text(alt).wrap(self._console, self._console.width - _MARGIN):
                    self._console.print(margin + row)
                self._console.print(f"  picture: {picture.ref}", style="dim")
