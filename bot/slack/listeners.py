"""Slack's payloads into Requests."""

import asyncio
import html
import json
import logging
import re
from dataclasses import replace
from typing import Any

from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncBoltContext
from slack_bolt.authorization import AuthorizeResult
from slack_bolt.authorization.async_authorize import AsyncAuthorize
from slack_bolt.oauth.async_oauth_settings import AsyncOAuthSettings

from bot.chat.message import Message
from bot.chat.request import Copy, Place, Pressed, Reacted, Request, Submitted, Typed
from bot.core.bot import Bot
from bot.language import _
from bot.slack import modals
from bot.slack.blocks import Json, mark_in
from bot.slack.platform import EMOJI, SlackPlatform
from bot.slack.replies import Origin, Replies
from storage.folder import Server

_IN_A_DM = _(
    "I can't post in a direct message. Try that in a channel, where the others can join in."
)
_LINK = re.compile(r"<(?![@#])(!?)([^>|]*)(?:\|([^>]*))?>")


def _as_typed(text: str) -> Typed:
    """Links and <!channel> go back to the words that were typed."""
    plain = _LINK.sub(lambda link: link[3] or ("@" if link[1] else "") + link[2], text)
    return Typed(re.sub("&(?:amp|lt|gt);", lambda entity: html.unescape(entity[0]), plain))


class Listeners(AsyncAuthorize):
    """With `only_team`, every payload belongs to that installation, whatever team it names."""

    def __init__(
        self,
        bot: Bot,
        platform: SlackPlatform,
        *,
        only_team: str | None = None,
    ) -> None:
        self._bot, self._platform = bot, platform
        self._only_team = only_team
        self.replies = Replies(bot, platform)

    def app(self, signing_secret: str = "", oauth: AsyncOAuthSettings | None = None) -> AsyncApp:
        # process_before_response spares Bolt's 10 ms poll for the acknowledgement.
        app = AsyncApp(
            # Bolt resets the level of the logger that has the app's name.
            name="slack_bolt.teabot",
            logger=logging.getLogger("slack_bolt"),
            client=self._platform.client,
            authorize=self,  # type: ignore[arg-type]
            process_before_response=True,
            signing_secret=signing_secret,
            request_verification_enabled=oauth is not None,
            oauth_settings=oauth,
            attaching_conversation_kwargs_enabled=False,
        )
        app.command(re.compile(".*"))(self._command)
        app.action(re.compile("(?s).*"))(self._action)
        app.event(re.compile("^reaction_(added|removed)$"))(self._reaction)
        app.event("app_mention")(self._mention)
        app.event("user_change")(self._user_change)
        app.event("member_joined_channel")(self._joined)
        app.view(modals.CALLBACK)(self._answered)
        app.event("app_home_opened")(self._home)
        app.event(re.compile("^(app_uninstalled|tokens_revoked)$"))(self._uninstalled)
        return app

    async def __call__(self, *, team_id: str | None, **others: Any) -> AuthorizeResult | None:
        """Authorises a delivery. Bolt's own would call the Web API before the acknowledgement."""
        if (found := self._platform.workspaces.get(self._only_team or team_id or "")) is None:
            return None
        return AuthorizeResult(
            enterprise_id=None,
            team_id=found.team,
            bot_token=found.token,
            bot_user_id=found.bot_user,
        )

    async def _command(self, ack: AsyncAck, body: Json, context: AsyncBoltContext) -> None:
        origin = Origin(
            body.get("user_name", ""), body.get("channel_name"), body.get("response_url", "")
        )
        request = self._request(
            context,
            body["user_id"],
            Place(body["channel_id"]),
            _as_typed(body.get("text") or ""),
            body.get("trigger_id"),
            origin,
        )
        self._platform.heard_from(request, origin.handle, origin.url, asyncio.current_task())
        attempt = await self.replies.attempt(request)
        if attempt.done() and isinstance(reply := attempt.result(), Message):
            team = request.server.id
            await ack(response_type="ephemeral", **self._platform.render(team, reply))
            if reply.panel:
                self._bot.tasks.start(self._platform.take_down_panel(team, request.user, reply))
        else:
            await ack()
            self.replies.reply_later(request, attempt, origin)

    async def _action(
        self, ack: AsyncAck, body: Json, action: Json, context: AsyncBoltContext
    ) -> None:
        container, message, channel = (
            body.get(key) or {} for key in ("container", "message", "channel")
        )
        thread = container.get("thread_ts") or message.get("thread_ts")
        # A message with replies is given as being in its own thread.
        thread = None if thread == container.get("message_ts") else thread
        user, team = body["user"], self._team(context)
        origin = Origin(
            user.get("name") or user.get("username", ""),
            channel.get("name"),
            body.get("response_url", ""),
            bool(container.get("is_ephemeral")),
            user.get("team_id", team) != team,
            body.get("trigger_id", ""),
            on_home=container.get("type") == "view",
        )
        at_home = body["view"].get("private_metadata", "") if origin.on_home else ""
        request = self._request(
            context,
            user["id"],
            Place(container.get("channel_id") or channel.get("id", at_home), thread),
            Pressed(action["action_id"], (action.get("selected_option") or action).get("value")),
            body.get("trigger_id"),
            origin,
        )
        if origin.url and not origin.on_private and (ref := container.get("message_ts")):
            self._platform.pressed(team, request.place.channel, ref, origin.url)
            if mark := mark_in(action):
                request = replace(request, pressed_on=Copy(ref, mark))
        self._platform.heard_from(request, origin.handle, origin.url, asyncio.current_task())
        attempt = await self.replies.attempt(request)
        await ack()
        self.replies.reply_later(request, attempt, origin)

    async def _answered(self, ack: AsyncAck, body: Json, context: AsyncBoltContext) -> None:
        view = body["view"]
        control, edition, place, origin = json.loads(view["private_metadata"])
        act, origin = Submitted(control, modals.entered_in(view), edition), Origin(*origin)
        request = self._request(context, body["user"]["id"], Place(*place), act, view["id"], origin)
        attempt = await self.replies.attempt(request, with_profile=True)
        if attempt.done() and isinstance(reply := attempt.result(), Message) and reply.faults:
            await ack(response_action="errors", errors=modals.errors_in(reply))
        else:
            await ack()
            self.replies.reply_later(request, attempt, origin)

    async def _joined(self, event: Json, context: AsyncBoltContext) -> None:
        # With no inviter it has joined by itself, to post something that explains itself.
        if event["user"] == context.bot_user_id and event.get("inviter"):
            self._bot.tasks.start(
                self._bot.greet(Server("slack", self._team(context)), event["channel"])
            )

    async def _reaction(self, event: Json, context: AsyncBoltContext) -> None:
        item, emoji = event["item"], EMOJI.get(event["reaction"].partition("::")[0])
        if (
            emoji is None
            or item.get("type") != "message"
            or event.get("item_user") not in (None, "", context.bot_user_id)
        ):
            return
        act = Reacted(item["ts"], emoji, event["type"] == "reaction_added")
        # One id for adding and taking back, so that the later always wins.
        delivery = f"{item['channel']}:{item['ts']}:{event['user']}:{emoji}"
        request = self._request(context, event["user"], Place(item["channel"]), act, delivery)
        request = replace(request, stamp=float(event["event_ts"]))
        self.replies.reply_later(request, await self.replies.attempt(request), Origin())

    async def _mention(self, event: Json, body: Json, context: AsyncBoltContext) -> None:
        if event.get("bot_id") or event.get("edited"):
            return
        *before, text = re.split(
            rf"<@{context.bot_user_id}(?:\|[^>]*)?>", event.get("text", ""), maxsplit=1
        )
        if "".join(before).strip() and not text.strip(" .!?"):
            # "Thanks, @teabot" is not a command.
            return
        place = Place(event["channel"], event.get("thread_ts"))
        request = self._request(
            context, event["user"], place, _as_typed(text), body.get("event_id")
        )
        request = replace(request, sent_at=body.get("event_time"))
        origin = Origin(outsider=event.get("user_team", request.server.id) != request.server.id)
        self.replies.reply_later(request, await self.replies.attempt(request), origin)

    async def _home(self, event: Json, context: AsyncBoltContext) -> None:
        if event.get("tab") == "home":
            self._bot.tasks.start(self.replies.homes.show(self._team(context), event["user"]))

    async def _user_change(self, event: Json, context: AsyncBoltContext) -> None:
        if event["user"].get("deleted"):
            server = Server("slack", self._team(context))
            self._bot.tasks.start(self._bot.departed(server, event["user"]["id"]))

    async def _uninstalled(self, event: Json, context: AsyncBoltContext) -> None:
        if event["type"] == "app_uninstalled" or event.get("tokens", {}).get("bot"):
            team = self._team(context)
            await self._bot.uninstalled(Server("slack", team))
            # The event can come after a reinstall, so only Slack's word on the token counts.
            self._bot.tasks.start(self._platform.is_installed(team))

    def _team(self, context: AsyncBoltContext) -> str:
        return self._only_team or context.team_id or ""

    def _request(
        self,
        context: AsyncBoltContext,
        user: str,
        place: Place,
        act: Typed | Pressed | Submitted | Reacted,
        delivery: str | None,
        origin: Origin | None = None,
    ) -> Request:
        team, (handle, channel_name) = self._team(context), (origin or Origin())[:2]
        profile = self._platform.known_profile(team, user)
        direct = place.channel[:1] in ("D", "") or (channel_name or "").startswith(
            ("directmessage", "mpdm-")
        )
        return Request(
            Server("slack", team),
            place,
            user,
            act,
            delivery or None,
            admin=profile.admin if profile else None,
            name=self._platform.known_name(team, user) or handle or None,
            private=channel_name in (None, "privategroup"),
            cannot_post=_IN_A_DM if direct else None,
            names={user: profile.name} if profile else {},
            locale=profile.locale if profile else "",
            zone=self._platform.known_zone(team, user),
        )
