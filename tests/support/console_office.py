"""The office in the console."""

import asyncio
import json
import re
from pathlib import Path

from bot.chat.controls import seal
from bot.chat.message import Form, Menu
from bot.chat.request import Pressed, Reacted
from bot.console import forms, lines
from bot.console.room import Room
from bot.console.text import line_text
from storage.folder import CONSOLE
from tests.support.office import Office, Seen, SeenField, SeenForm


def is_too_busy(message):
    """Says whether a shared message is over the limits on controls."""
    menus = sum(isinstance(each, Menu) for each in message.controls())
    lit = sum(getattr(each, "primary", False) for each in message.controls())
    return len(message.controls()) - menus > 3 or menus > 1 or lit > 1


class ConsoleOffice(Office):
    platform, server = "console", CONSOLE

    async def __aenter__(self):
        self._seen, self._private, self._edits, self.transcript = {}, [], 0, []
        self.too_busy = []
        await self.start()
        await self.room.meet("ann")
        return self

    async def __aexit__(self, *_):
        await self.stop()
        assert self.too_busy == []

    async def start(self, **more):
        self.room = Room(self.new_bot(**more), self._note, limits_floods=False)
        self.room.on_form = self._note_form
        await self.room.open()

    async def stop(self):
        await self.room.close()
        await self.bot.close()

    def id(self, name):
        return name

    name = channel = id

    def messages(self):
        return list(self._seen.values())

    def _note_form(self, form):
        question = form.shown.question
        described = {each.name: forms.described(each) for each in question.inputs}
        fields = {
            name: SeenField(
                each["label"], "" if each["value"] is None else each["value"], each["choices"]
            )
            for name, each in described.items()
        }
        self.form = SeenForm(form.user, question.title, fields, form)
        asked = (
            f"\n  {each.label} ({each.kind}) {fields[each.name].value or ''} {each.hint}".rstrip()
            + "".join(f" [{label}]" for label, _ in each.choices)
            for each in question.inputs
        )
        self.transcript.append(f"form for {form.user}: {question.title}{''.join(asked)}")

    async def _send(self, form, entered):
        answers = forms.answers(form.raw.shown, json.dumps(entered))
        return await self._do(self.room.submit(form.raw, answers))

    def layout(self, seen):
        return tuple(map(len, seen.raw.message.rows))

    def edits(self):
        return self._edits

    async def _say(self, user, text, channel):
        return await self._do(lines.act(self.room, user, f"/tea {text}"))

    async def _press(self, presses):
        def press(user, seen, id, value):
            shown = (each for each in seen.raw.controls() if seal(CONSOLE, each.action) == id)
            if isinstance(control := next(shown, None), Form):
                return self.room.press(user, seen.raw, control)
            return self.room.ask(user, Pressed(id, value), seen.raw)

        return await self._do(*(press(*each) for each in presses))

    async def _react(self, user, emoji, on, added):
        await self._do(self.room.ask(user, Reacted(on.id, emoji[0], added), on.raw))

    async def _do(self, *deeds):
        self._private.clear()
        await asyncio.gather(*deeds)
        await self.settle()
        return list(self._private)

    def _note(self, shown):
        if shown.message is None:
            self._seen.pop(shown.id, None)
            return
        self.too_busy += [shown.message] * (not shown.to and is_too_busy(shown.message))
        now, language = self.clock.now(), shown.message.language
        text = "\n".join(line_text(line, now, language) for line in shown.message.all_lines())
        for mention in shown.message.mentions():
            text = re.sub(rf"@({re.escape(mention.person)})\b", r"\1", text, count=1)
        controls = {
            each.label: (seal(CONSOLE, each.action), dict(getattr(each, "choices", ())))
            for each in shown.controls()
        }
        labels = "".join(f" [{label}]" for label in controls)
        before = self._seen.get(shown.id)
        # With no numbers, so that one more message is one more line in a diff.
        how = "edited for" if before else "for"
        self.transcript.append(f"{how} {shown.to or 'all'}: {text}{labels}")
        self._edits += bool(before and not shown.to)
        pings = before.pings if before else set(shown.message.pings())
        self._seen[shown.id] = Seen(
            str(shown.id), shown.to, shown.thread, text, controls, pings, shown
        )
        if (picture := shown.message.picture) and picture.ref:
            alt = line_text(picture.alt, 0).replace("@", "").replace("\n", " ")
            self._seen[shown.id].picture = Path(picture.ref).read_bytes(), alt
        if shown.to:
            self._seen[shown.id] = self._seen.pop(shown.id)
            self._private.append(self._seen[shown.id])
