"""`teabot doctor --live`: what the bot relies on, tried in a real channel as its host watches."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from secrets import token_hex
from typing import TypeVar

import typer
from msgspec.structs import replace

from bot.chat.message import Button, Mention, Message, Picture, say
from bot.chat.platform import HoldOn, NoThreads, OutcomeUnknown, PictureNotReady, SendFailure
from bot.chat.request import Place
from bot.config import Config, ConfigError
from bot.core.connection import TestButton, TestChannel
from bot.features.help.pictures import how_to_play
from bot.hosting.live_report import MEND, OK, UNCHECKED, Report
from bot.hosting.platforms import PLATFORMS
from bot.pictures.drawing import DrawingFailed, draw

T = TypeVar("T")

PRESS_WITHIN = 180
_MEMBER = re.compile(r"\b([UW][A-Z0-9]{2,})\b")
_LONGEST_HOLD, _SCAN_TIME, _SCAN_LOOKS = 10, 30, 2
# A running teabot answers this button too.
_PROMPT = say("A test from teabot's host. Press this button.", rows=[[Button("Press me", "rules")]])
_REPLY = say("A test from teabot's host. It will be gone in a moment.")
_HEADLINE = "this is a test from teabot's host."


def try_out(config: Config, channel: str, faults: Mapping[str, str]) -> bool:
    """Returns whether no step failed, and there were no `faults` before."""
    report, stack = Report(config, faults), AsyncExitStack()
    # The loop runs only between questions, so that Ctrl-C works at each.
    with asyncio.Runner() as loop:
        try:
            target = loop.run(stack.enter_async_context(_channel_named(config, channel.strip())))
            report.about = target.about
            _Steps(target, report, loop, draws=config.pictures).run()
        except (ConfigError, SendFailure) as error:
            report.add(MEND, "live", str(error))
        finally:
            loop.run(stack.aclose())
    print(f"\nFor a bug report, paste this. It holds no token and no id.\n\n{report.text()}\n")
    return report.well


def _channel_named(config: Config, channel: str) -> AbstractAsyncContextManager[TestChannel]:
    for entry in PLATFORMS.values():
        if opening := entry.test_channel(config, channel):
            return opening
    raise ConfigError(
        "that is not a channel's id or link. Right-click the channel, and copy its link."
    )


def _answer(question: str, *, default: bool | None = None) -> bool | None:
    """Asks a question, and returns None if nobody is there to answer."""
    try:
        return typer.confirm(question, default=default)
    except typer.Abort as abort:
        if isinstance(abort.__context__, KeyboardInterrupt):
            raise
        print()
        return None


class _Steps:
    def __init__(
        self, target: TestChannel, report: Report, loop: asyncio.Runner, *, draws: bool
    ) -> None:
        self._target, self._report, self._loop, self._draws = target, report, loop, draws
        self._platform, self._server = target.platform, target.server.id
        self._place = Place(target.channel)
        self._to_delete: list[tuple[Place, str]] = []
        self._unused_files: list[str] = []
        self._in_doubt = False

    def run(self) -> None:
        watching = _answer(
            "Next I post there, and ask you to press a button and to watch your phone. Ready?",
            default=True,
        )
        if watching is False:
            self._skip("live", "nothing was posted")
            return
        if not (prompt := self._step("post", lambda: self._post_for_now(self._place, _PROMPT))):
            return
        try:
            host = self._hear_a_press(prompt) if watching else self._skip("press")
            self._step("thread", lambda: self._reply_under(prompt))
            self._step("react", lambda: self._react(prompt))
            self._leave_a_result(host, watching=bool(watching))
        finally:
            self._step("delete", self._clean_up)

    def _hear_a_press(self, ref: str) -> str:
        """Returns who pressed, if that is known."""
        button = TestButton(ref)

        async def listen() -> bool:
            async with self._target.listening(button) as hears:
                if not hears:
                    return False
                print(f"Press “Press me” in the channel. I wait {PRESS_WITHIN} s.", flush=True)
                try:
                    await asyncio.wait_for(button.pressed.wait(), PRESS_WITHIN)
                except TimeoutError:
                    raise OutcomeUnknown(f"no press arrived in {PRESS_WITHIN} s") from None
            return True

        try:
            if self._loop.run(listen()):
                self._report.add(OK, "press", "it arrived")
                return button.presser
        except SendFailure as failure:
            self._report.add(MEND, "press", self._target.advice("press", failure))
            return ""
        print("Another teabot is listening, so the press will go to it.")
        unheard = self._target.advice("press", OutcomeUnknown("the running teabot did not answer"))
        self._ask("press", "Press “Press me” in the channel. Did the rules appear?", unheard)
        with suppress(typer.Abort):
            asking = (
                "To be pinged, paste your member ID (Profile, ⋮, Copy member ID), or press Enter"
            )
            while typed := typer.prompt(asking, "", show_default=False).strip():
                if found := _MEMBER.search(typed):
                    return found[1]
                print("A member ID is like U012AB3CD.")
        return ""

    def _leave_a_result(self, host: str, *, watching: bool) -> None:
        """Posts and edits a message, as is done with a round's result."""
        if host:
            print(
                "A phone stays silent while you are active on a computer, so leave the app there."
            )
            host = host if _answer("Ping you now?", default=True) else ""
        message = say(
            "You can delete this when you have seen it.",
            headline=(Mention(host, ping=True), ", ", _HEADLINE) if host else "A test.",
        )
        picture = self._step("upload", lambda: self._upload(None)) if self._draws else None
        pictured, ref, self._in_doubt = replace(message, picture=picture), None, False
        if picture and (ref := self._step("picture", lambda: self._post_pictured(pictured))):
            message = pictured
        elif self._in_doubt:
            # It may be up, with its ping and its picture.
            self._unused_files.clear()
        else:
            ref = self._step("text", lambda: self._post(self._place, message))
        if ref is None:
            return
        edited, thread = replace(message, small=(("Edited.",),)), Place(self._place.channel, ref)
        self._step("edit", lambda: self._platform.edit(self._server, self._place, ref, edited))
        questions = (
            {"picture showed": "Does the newest message show a picture?"} if edited.picture else {}
        )
        if picture and self._platform.files and self._step("share", lambda: self._upload(thread)):
            questions["share showed"] = "Is there a picture in its thread?"
        broken = "it was accepted, but does not show. Report it, and set TEABOT_PICTURES=off."
        for name, question in questions.items():
            if watching:
                self._ask(name, question, broken)
            else:
                self._skip(name)
        if host:
            silent = "no notification came. Check the phone's settings for that channel."
            self._ask("phone buzzed", "Did your phone buzz, and show the message's words?", silent)
        else:
            self._skip("phone buzzed", "nobody was pinged")

    async def _post(self, place: Place, message: Message) -> str:
        return (await self._platform.post(self._server, place, message, token_hex(12))).ref

    async def _post_for_now(self, place: Place, message: Message) -> str:
        self._to_delete.append((place, ref := await self._post(place, message)))
        return ref

    async def _reply_under(self, ref: str) -> None:
        channel = self._place.channel
        thread = await self._platform.open_thread(self._server, channel, ref, "teabot test")
        await self._post_for_now(Place(channel, thread), _REPLY)

    async def _react(self, ref: str) -> None:
        reacted = replace(_PROMPT, reactions={"🍵": ("rules", None)})
        await self._platform.garnish(self._server, self._place, ref, reacted)

    async def _upload(self, into: Place | None) -> Picture:
        png, ref = await draw(picture := how_to_play()), "tea.png"
        if files := self._platform.files:
            self._unused_files.append(ref := await files.stage(self._server, png))
            await files.complete(self._server, ref, into, "A test")
        return replace(picture, ref=ref, png=png)

    async def _post_pictured(self, message: Message) -> str:
        for _ in range(_SCAN_TIME // _SCAN_LOOKS):
            with suppress(PictureNotReady):
                ref = await self._post(self._place, message)
                self._unused_files.clear()
                return ref
            await asyncio.sleep(_SCAN_LOOKS)
        raise SendFailure(
            f"Slack would not show it within {_SCAN_TIME} s, so pictures go in threads"
        )

    async def _clean_up(self) -> None:
        target, failure = self._target, None
        while self._unused_files and self._platform.files:
            with suppress(SendFailure):
                await self._platform.files.delete(self._server, self._unused_files.pop())
        for place, ref in reversed(self._to_delete):
            try:
                await self._platform.delete(self._server, place, ref)
            except SendFailure as why:
                failure = why
            if place.thread and target.close_thread:
                await target.close_thread(place.thread)
        if failure:
            raise SendFailure(f"a test message is still up: {target.advice('delete', failure)}")

    def _ask(self, name: str, question: str, if_not: str) -> None:
        if (answer := _answer(question)) is None:
            self._skip(name)
        else:
            self._report.add(OK if answer else MEND, name, "you saw it" if answer else if_not)

    def _skip(self, name: str, why: str = "it takes a person") -> str:
        self._report.add(UNCHECKED, name, f"not checked, because {why}")
        return ""

    def _step(self, name: str, call: Callable[[], Awaitable[T]]) -> T | None:
        async def patiently() -> T:
            try:
                return await call()
            except HoldOn as hold:
                if hold.seconds > _LONGEST_HOLD:
                    raise
                await asyncio.sleep(hold.seconds)
                return await call()

        try:
            result = self._loop.run(patiently())
        except NoThreads:
            self._report.add(OK, name, "this channel has no threads, so games are played in it")
        except SendFailure as failure:
            self._in_doubt = failure.may_have_worked
            doubt = ". It may have worked all the same" * self._in_doubt
            self._report.add(MEND, name, self._target.advice(name, failure) + doubt)
        except DrawingFailed as failure:
            self._report.add(MEND, name, str(failure))
        else:
            self._report.add(OK, name, "it was accepted")
            return result
        return None
