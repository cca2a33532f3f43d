"""The console's one channel: what is on show, and people pressing and typing in it."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from bot.chat.controls import seal
from bot.chat.forms import Entry
from bot.chat.message import Control, Form, Menu, Message, decode, say
from bot.chat.platform import Pace, Posted
from bot.chat.request import (
    Group,
    Place,
    Pressed,
    Profile,
    Reacted,
    Request,
    Submitted,
    Typed,
    bare_emoji,
)
from bot.console import forms
from bot.console.shown import Shown, person
from bot.core.bot import Bot
from bot.language import _
from bot.language.translating import translated
from bot.language.wording import explain
from bot.reading.words import quoted
from games.refusal import BadInput
from storage import notes, outbox
from storage.connection import Db
from storage.folder import CONSOLE, make_private

CHANNEL = "tea"
NAME = r"\w(?:[\w.-]{0,30}\w)?"
_MENTION = re.compile(rf"(?<![\w<])([@#])((?!(?:\d+|everyone|here|channel)\b){NAME})")
_MOST_ON_SHOW, _PICTURES_KEPT = 2000, 200


class OpenForm(NamedTuple):
    user: str
    control: str
    pressed_on: Shown
    shown: Shown


class Room:
    # One at a time, so that a script's output always comes in one order.
    pace = Pace(at_once=1)
    knows_zones = False
    whispers_arrive = True
    files = None

    def __init__(self, bot: Bot, on_show: Callable[[Shown], None], *, limits_floods: bool) -> None:
        self.bot, self.limits_floods = bot, limits_floods
        self.admin: str | None = None
        self.shown: dict[int, Shown] = {}
        self._on_show = on_show
        self.on_form: Callable[[OpenForm], None] = lambda form: None
        self._last_id = 0

    async def open(self) -> None:
        """Shared messages are still there after a restart, as they would be in a chat."""

        def recall(db: Db) -> None:
            self.admin = notes.get(db, "console admin")
            for entry in sorted(outbox.posted(db), key=lambda each: int(each.ref or 0)):
                id = int(entry.ref or 0)
                self.shown[id] = Shown(id, None, entry.thread, decode(entry.body or ""))
            self._last_id = max([int(notes.get(db, "console id") or 0), *self.shown])

        await self.bot.pool.run(CONSOLE, recall)
        self.bot.attach("console", self)

    async def remember(self, name: str, value: str) -> None:
        await self.bot.pool.run(CONSOLE, lambda db: notes.put(db, f"console {name}", value))

    async def close(self) -> None:
        await self.bot.tasks.finish()
        await self.remember("id", str(self._last_id))

    async def meet(self, user: str) -> None:
        if self.admin is None:
            self.admin = user
            await self.remember("admin", user)

    async def type(self, user: str, text: str) -> None:
        tagged = _MENTION.sub(lambda m: f"<{m[1]}{person(m[2])}|{m[2]}>", text.replace("＠", "@"))
        await self.ask(user, Typed(tagged))

    async def press_label(self, user: str, label: str, choice: str | None = None) -> None:
        found = (
            (shown, control)
            for shown in self.visible_to(user)
            for control in shown.controls()
            if shown.answers_to(control.label, label)
        )
        shown, control = next(found, (None, None))
        if shown is None or control is None:
            self._show(
                user,
                None,
                say(
                    _(
                        "You can't see a control called {label}. Nothing has changed.",
                        label=quoted(label),
                    )
                ),
            )
        elif not isinstance(control, Menu):
            await self.press(user, shown, control, choice if isinstance(control, Form) else None)
        elif values := [
            value for text, value in control.choices if shown.answers_to(text, choice or "")
        ]:
            await self.press(user, shown, control, values[0])
        else:
            choices = "; ".join(text for text, value in control.choices)
            self._show(user, shown.thread, say(f"[{control.label}] = takes one of: {choices}"))

    async def press(
        self, user: str, shown: Shown, control: Control, value: str | None = None
    ) -> None:
        """`value` is a menu's choice, or the answer to a form."""
        id = seal(CONSOLE, control.action)
        if not isinstance(control, Form):
            await self.ask(user, Pressed(id, value), shown)
            return
        reply = await self.ask(user, Pressed(id, control.draft or None), shown)
        if not (reply and reply.question):
            return
        form = OpenForm(user, id, shown, Shown(0, user, shown.thread, reply))
        if value is None:
            self.on_form(form)
            return
        try:
            entered = forms.answers(form.shown, value)
        except BadInput as refusal:
            self._show(user, shown.thread, translated(say(explain(refusal)), reply.language))
        else:
            await self.submit(form, entered)

    async def submit(self, form: OpenForm, entered: dict[str, Entry]) -> Message | None:
        question = form.shown.question
        entered = {each.name: each.value for each in question.inputs} | entered
        act = Submitted(form.control, entered, question.edition)
        return await self.ask(form.user, act, form.pressed_on)

    async def react(self, user: str, emoji: str, *, added: bool) -> None:
        emoji = bare_emoji(emoji)
        for shown in self.visible_to(user):
            if shown.message and emoji in shown.message.reactions:
                await self.ask(user, Reacted(str(shown.id), emoji, added), shown)
                return

    def visible_to(self, user: str) -> list[Shown]:
        """Newest first."""
        return [each for each in reversed(self.shown.values()) if each.to in (None, user)]

    async def post(self, server: str, place: Place, message: Message, nonce: str) -> Posted:
        return Posted(str(self._show(None, place.thread, self._with_file(message)).id))

    async def edit(self, server: str, place: Place, ref: str, message: Message) -> None:
        shown = self.shown.get(int(ref)) or Shown(int(ref), None, place.thread, None)
        self._change(shown, self._with_file(message))

    def edits_freely(self, server: str, channel: str, ref: str) -> bool:
        return False

    async def delete(self, server: str, place: Place, ref: str) -> None:
        self.shown.pop(int(ref), None)
        self._on_show(Shown(int(ref), None, place.thread, None))

    async def open_thread(self, server: str, channel: str, ref: str, title: str) -> str:
        return ref

    async def garnish(self, server: str, place: Place, ref: str, message: Message) -> None:
        """Reactions are typed here, so there are none to offer."""

    async def whisper(self, server: str, place: Place, user: str, message: Message) -> bool:
        if panel := self._panel(user, message):
            self._change(panel, message)
        elif not message.quiet:
            self._show(user, place.thread, message)
        return True

    write_to = whisper

    async def profile(self, server: str, user: str) -> Profile:
        return Profile(user, user == self.admin)

    async def groups(self, server: str) -> list[Group]:
        return []

    async def must_be_answering(self, server: str) -> None:
        """It is in this very process."""

    async def is_installed(self, server: str) -> bool:
        return True

    async def ask(
        self, user: str, act: Typed | Pressed | Submitted | Reacted, on: Shown | None = None
    ) -> Message | None:
        place = Place(CHANNEL, on.thread if on else None)
        reply = await self.bot.handle(
            Request(CONSOLE, place, user, act, admin=user == self.admin, name=user)
        )
        if reply is None or reply.question:
            return reply
        if old := on if reply.replaces and on and on.to else self._panel(user, reply):
            # It becomes the newest, as a script that presses by label expects.
            self.shown[old.id] = self.shown.pop(old.id, old)
            self._change(old, reply)
        elif not reply.quiet or isinstance(act, Typed):
            self._show(user, place.thread, reply)
        return reply

    def _with_file(self, message: Message) -> Message:
        if (picture := message.picture) is None:
            return message
        path = Path(self.bot.pool.data, CONSOLE.platform, "pictures", picture.ref).absolute()
        make_private(path)
        path.write_bytes(picture.png)
        by_age = sorted(path.parent.iterdir(), key=lambda each: each.stat().st_mtime)
        for old in by_age[:-_PICTURES_KEPT]:
            old.unlink()
        return replace(message, picture=replace(picture, ref=str(path), png=b""))

    def _panel(self, user: str, new: Message) -> Shown | None:
        mine = (each for each in self.visible_to(user) if each.to) if new.panel else ()
        return next(
            (each for each in mine if each.message and each.message.panel == new.panel), None
        )

    def _show(self, to: str | None, thread: str | None, message: Message) -> Shown:
        self._last_id += 1
        shown = self.shown[self._last_id] = Shown(self._last_id, to, thread, message)
        if len(self.shown) > _MOST_ON_SHOW:
            # Private messages go first, as they do when a chat is reloaded.
            spent = (id for id, each in self.shown.items() if each.to or not each.controls())
            del self.shown[next(spent, next(iter(self.shown)))]
        self._on_show(shown)
        return shown

    def _change(self, shown: Shown, message: Message) -> None:
        shown.message = message
        self._on_show(shown)
