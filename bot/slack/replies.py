"""Answering a request on Slack, privately and in order."""

import asyncio
import json
from dataclasses import replace
from typing import NamedTuple

from bot.chat.message import Message, say
from bot.chat.platform import SendFailure
from bot.chat.request import Pressed, ProfileNeeded, Request, Typed
from bot.core.bot import Bot
from bot.language import _
from bot.language.translating import translated
from bot.language.wording import PRESS_AGAIN
from bot.slack.app_home import AppHomes
from bot.slack.modals import modal
from bot.slack.platform import SlackPlatform

ACK_WITHIN = 2.0
_NO_PROFILE = _("Slack wouldn't tell me whether you're an admin just now. Please try again.")


class Origin(NamedTuple):
    """What commands and presses carry, and events lack."""

    handle: str = ""
    channel_name: str | None = None
    url: str = ""
    on_private: bool = False
    # Someone from another workspace, in a shared channel, has no /tea.
    outsider: bool = False
    trigger: str = ""
    on_home: bool = False


class Replies:
    def __init__(self, bot: Bot, platform: SlackPlatform) -> None:
        self.ack_within = ACK_WITHIN
        self._bot, self._platform = bot, platform
        self.homes = AppHomes(bot, platform)
        self._replying: dict[tuple[str, str], asyncio.Task[None]] = {}

    async def attempt(
        self, request: Request, *, with_profile: bool = False
    ) -> asyncio.Task[Message | ProfileNeeded | None]:
        """Waits for the commit, but not so long that the acknowledgement would be late."""
        attempt = self._bot.tasks.start(self._handle(request, with_profile))
        await asyncio.wait([attempt], timeout=self.ack_within)
        return attempt

    async def _handle(
        self, request: Request, with_profile: bool = False
    ) -> Message | ProfileNeeded | None:
        try:
            return await self._bot.handle(request)
        except ProfileNeeded as needed:
            # Only the acknowledgement can mark a form's fields, so a form cannot put this off.
            return await self._with_profile(request) if with_profile else needed

    def reply_later(
        self,
        request: Request,
        attempt: asyncio.Task[Message | ProfileNeeded | None],
        origin: Origin,
    ) -> None:
        """Replies in order for each person, or an older view could land on top of a newer."""
        person = request.server.id, request.user
        # The listener's own task ends once the acknowledgement has gone.
        ahead = [each for each in (self._replying.get(person), asyncio.current_task()) if each]

        async def reply() -> None:
            try:
                if isinstance(message := await attempt, ProfileNeeded):
                    message = await self._with_profile(request)
                if message and message.question:
                    # Its trigger lasts three seconds, so it does not queue.
                    await asyncio.wait(ahead[-1:])
                    message = await self._open_form(request, message, origin)
                await asyncio.wait(ahead)
                if message:
                    await self._reply(request, message, origin)
                self.homes.may_have_changed(request.server.id)
            finally:
                if self._replying.get(person) is asyncio.current_task():
                    del self._replying[person]

        self._replying[person] = self._bot.tasks.start(reply())
        self._platform.heard_from(request, origin.handle, origin.url, self._replying[person])

    async def _with_profile(self, request: Request) -> Message | None:
        if profile := await self._platform.profile(request.server.id, request.user):
            request = replace(
                request,
                admin=profile.admin,
                name=profile.name,
                names={request.user: profile.name},
                zone=profile.zone or "",
                locale=profile.locale,
            )
        reply = await self._handle(replace(request, no_profile=profile is None))
        if isinstance(reply, ProfileNeeded):
            return translated(say(_NO_PROFILE), self._bot.last_language_of(request))
        return reply

    async def _reply(self, request: Request, message: Message, origin: Origin) -> None:
        team, user, platform = request.server.id, request.user, self._platform
        # Replacing a shared message would show a hand to the whole table.
        in_place = message.replaces and origin.on_private
        if origin.on_home:
            await self.homes.show(team, user, message)
        else:
            if not in_place:
                await platform.take_down_panel(team, user, message)
            # Nothing can take down a typed command's earlier reply, so it always gets a new one.
            if in_place or not message.quiet or isinstance(request.act, Typed):
                await platform.tell(
                    team,
                    request.place,
                    user,
                    message,
                    origin.url,
                    replace=in_place,
                    by_mention=origin.outsider,
                )

    async def _open_form(
        self, request: Request, message: Message, origin: Origin
    ) -> Message | None:
        """Returns what to say if it did not open."""
        assert message.question and isinstance(request.act, Pressed)
        metadata = json.dumps(
            [request.act.control, message.question.edition, request.place, origin]
        )
        view = modal(message.question, message.language, metadata)
        try:
            await self._platform.open_modal(request.server.id, origin.trigger, view)
        except SendFailure:
            return translated(say(PRESS_AGAIN), message.language)
        return None
