"""A sitting at a real terminal: the prompt and its completion, the tour, and then the room."""

import sys
from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.patch_stdout import patch_stdout
from rich.console import Console

from bot.console import colleagues, tour
from bot.console.terminal import Read, Terminal
from bot.core.bot import Bot
from bot.framework.registry import COMMANDS

_WELCOME = """
This room runs by the real clock, and keeps what you do. Type /tea to begin. \
A number presses its button, and Tab completes. "seat bo" makes you bo, \
"tour" shows how to play and how to connect, and "quit" leaves."""


class _Commands(Completer):
    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        typed = document.text_before_cursor
        known = {f"/tea {each.name}": each.help for each in COMMANDS.values()}
        for each in COMMANDS.values():
            if typed.startswith(start := f"/tea {each.name} "):
                known |= {start + word: "" for option in each.options for word in option.choices}
        known |= {f"seat {name}": "" for name in ("you", *colleagues.NAMES)}
        known |= {"tour": "", "quit": ""}
        for text in sorted(known):
            if typed and text.startswith(typed):
                yield Completion(text, -len(typed), display_meta=known[text])


async def at_the_keyboard(bot: Bot, *, pictures: bool) -> None:
    session: PromptSession[str] = PromptSession(completer=_Commands(), complete_while_typing=False)

    async def read(prompt: str) -> str:
        try:
            return await session.prompt_async(prompt)
        except KeyboardInterrupt:
            # As in a shell, it first gives up a half-typed line.
            if session.default_buffer.text:
                return await read(prompt)
            raise EOFError from None

    with patch_stdout(raw=True):
        console = Console(file=sys.stdout, force_terminal=True, highlight=False)
        await sit(bot, console, read, pictures=pictures)


async def sit(bot: Bot, console: Console, read: Read, *, pictures: bool) -> None:
    """Runs until the person leaves. Whoever has never sat here gets the tour first."""
    terminal = Terminal(bot, console)
    terminal.screen.hold()
    await terminal.room.open()
    with suppress(EOFError):
        if terminal.room.admin is None:
            await tour.give(console, read, pictures=pictures)
        await terminal.sit_down()
        while True:
            terminal.screen.heading("Your own tea room")
            terminal.screen.tell(_WELCOME)
            terminal.screen.release()
            await _obey_until_tour(terminal, read)
            terminal.screen.hold()
            await tour.give(console, read, pictures=pictures)
    await terminal.room.close()


async def _obey_until_tour(terminal: Terminal, read: Read) -> None:
    while (line := await terminal.next_line(read)).casefold() != "tour" or terminal.is_asking:
        await terminal.obey(line)
