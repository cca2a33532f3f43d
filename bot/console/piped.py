"""The console with piped input. docs/console.md is its contract."""

import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TextIO

from bot.chat.message import Button, Form, Menu
from bot.console import lines
from bot.console.forms import described
from bot.console.room import OpenForm, Room
from bot.console.shown import Shown
from bot.console.text import line_text
from bot.core.bot import Bot
from bot.core.clock import ManualClock
from bot.reading.durations import seconds_in
from bot.reading.words import quoted
from games.refusal import BadInput
from storage import notes, outbox
from storage.connection import reading_any_format
from storage.folder import CONSOLE

EPOCH = datetime(2000, 1, 1, tzinfo=UTC).timestamp()
_YEARS = range(1971, 3000)
_FORMS = "clock TIME, wait 90s, NAME: /tea …, NAME: [Label], NAME: [Menu] = Choice or NAME: +🍵"


def last_instant(data: Path) -> float:
    if not (path := CONSOLE.path(data)).exists():
        return EPOCH
    with reading_any_format(path) as db:
        stored = notes.get(db, "console clock")
        changes = [entry.changed_at for entry in outbox.posted(db) + outbox.pending(db)]
    return float(stored) if stored else max(changes, default=EPOCH)


class Pipe:
    def __init__(self, bot: Bot, clock: ManualClock, out: TextIO, *, as_json: bool) -> None:
        self._clock, self._out, self._as_json = clock, out, as_json
        self.room = Room(bot, self._print, limits_floods=False)
        self.room.on_form = self._print_form

    async def run(self, source: Iterable[str]) -> int:
        """Returns the exit status."""
        status = 0
        await self.room.open()
        await self._move_clock(self._clock.now())
        for number, line in enumerate(source, 1):
            try:
                await self.obey(line.lstrip("\ufeff").strip())
            except BadInput as error:
                print(f"line {number}: {error}", file=sys.stderr, flush=True)
                status = 2
            if self._as_json:
                print(json.dumps({"done": number}), file=self._out)
            self._out.flush()
        await self.room.close()
        return status

    async def obey(self, line: str) -> None:
        if "\N{REPLACEMENT CHARACTER}" in line:
            raise BadInput("This is not Unicode text, so save it as UTF-8.")
        word, *rest = line.split(maxsplit=1) or [""]
        if word.casefold() == "clock" and rest:
            await self._move_clock(_instant(rest[0]))
        elif word.casefold() == "wait" and rest:
            seconds = seconds_in(rest[0])
            if (
                seconds is None
                or self._clock.now() + seconds
                >= datetime(_YEARS.stop, 1, 1, tzinfo=UTC).timestamp()
            ):
                raise BadInput(f"{quoted(rest[0])} is not a wait. Write it like 90s, 5m, 2h or 1d.")
            await self._move_clock(self._clock.now() + seconds)
        elif (speech := lines.speaker_of(line)) and await lines.act(self.room, *speech):
            await self._clock.run_to(self._clock.now(), self.room.bot.tasks.finish)
        elif line:
            raise BadInput(f"I can't read {quoted(line)}. A line is {_FORMS}.")

    async def _move_clock(self, instant: float) -> None:
        # Stored first: if the run is cut short, what was due is overdue at the next start.
        await self.room.remember("clock", repr(instant))
        await self._clock.run_to(instant, self.room.bot.tasks.finish)

    def _print(self, shown: Shown) -> None:
        now, controls = self._clock.now(), shown.controls()
        said = shown.message
        text = [line_text(line, now, said.language) for line in said.all_lines()] if said else []
        forms = [each.label for each in controls if isinstance(each, Form)]
        picture = shown.message.picture.ref if shown.message and shown.message.picture else None
        buttons = [each.label for each in controls if isinstance(each, Button)]
        menus = {
            each.label: [label for label, _ in each.choices]
            for each in controls
            if isinstance(each, Menu)
        }
        if self._as_json:
            fields = {
                "id": str(shown.id),
                "to": shown.to,
                "thread": shown.thread,
                "text": "\n".join(text),
            }
            more = {"buttons": buttons, "menus": menus, "forms": forms, "picture": picture or None}
            more["primary"] = [each.label for each in controls if getattr(each, "primary", False)]
            print(json.dumps(fields | more), file=self._out)
            return
        about = [f"message {shown.id}"]
        about += [f"in thread {shown.thread}"] * bool(shown.thread) + [
            f"only for {shown.to}"
        ] * bool(shown.to)
        text += [line_text(said.picture.alt, now, said.language)] if said and said.picture else []
        text += [" ".join(f"[{label}]" for label in buttons)] * bool(buttons)
        text += [f"[{label}] = {' | '.join(choices)}" for label, choices in menus.items()]
        text += [f"[{label}] = …" for label in forms] + [f"(picture: {picture})"] * bool(picture)
        print(f"── {', '.join(about)} ──", *(text or ["(deleted)"]), "", sep="\n", file=self._out)

    def _print_form(self, form: OpenForm) -> None:
        title, fields = form.shown.question.title, list(map(described, form.shown.question.inputs))
        if self._as_json:
            print(json.dumps({"form": title, "to": form.user, "fields": fields}), file=self._out)
            return
        rows = (
            f"{each['name']} ({each['label']}) = {json.dumps(each['value'], ensure_ascii=False)}"
            + f", from {' | '.join(each['choices'])}" * bool(each["choices"])
            for each in fields
        )
        print(f"── form {title}, only for {form.user} ──", *rows, "", sep="\n", file=self._out)


def _instant(text: str) -> float:
    with suppress(ValueError):
        when = datetime.fromisoformat(text.upper())
        if when.year in _YEARS:
            return when.replace(tzinfo=when.tzinfo or UTC).timestamp()
    raise BadInput(f"{quoted(text)} is not a time. Write it like 2027-05-17T09:00:00Z.")
