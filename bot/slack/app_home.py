"""The App Home: the home as a page of Slack's own, kept fresh for whoever has it open."""

from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache
from msgspec.structs import replace

from bot.chat.message import Message
from bot.chat.platform import SendFailure
from bot.core.bot import Bot
from bot.core.pacing import Allowance
from bot.framework import pages
from bot.framework.events import HOME
from bot.language.translating import translated
from bot.slack.platform import SlackPlatform
from storage.folder import Server

# Slack says when it is opened, which draws it afresh, but not when it is left.
_WATCHED_FOR = 1800
_GATHER_FOR, _REFRESHES_A_MINUTE, _MOST_WATCHING = 2, 50, 50


class _Watcher(NamedTuple):
    home: Message
    since: float


class AppHomes:
    def __init__(self, bot: Bot, platform: SlackPlatform) -> None:
        self._bot, self._platform = bot, platform
        self._watchers: dict[str, LRUCache[str, _Watcher]] = {}
        self._due: set[str] = set()
        self._refreshes: dict[str, Allowance] = defaultdict(lambda: Allowance(_REFRESHES_A_MINUTE))
        platform.on_news = self.may_have_changed

    async def show(self, team: str, user: str, reply: Message | None = None) -> None:
        """A page or a panel takes the home's place. Any other reply goes on top of it."""
        home, channel = await self._draw(team, user)
        watchers = self._watchers.setdefault(team, LRUCache(_MOST_WATCHING))
        watchers[user] = _Watcher(home, self._bot.clock.now())
        if reply is None:
            shown = home
        elif not (reply.page or reply.panel):
            shown = pages.on_top(reply, home)
        elif (shown := reply).panel != HOME():
            del watchers[user]
            if all(pages.split(each.action)[1] != HOME() for each in reply.controls()):
                way_back = translated(pages.with_way_back(Message(()), HOME()), reply.language)
                shown = replace(reply, rows=(*reply.rows, *way_back.rows))
        await self._platform.publish_home(team, user, shown, channel)

    def may_have_changed(self, team: str) -> None:
        if self._watchers.get(team) and team not in self._due:
            self._due.add(team)
            tasks, at = self._bot.tasks, self._bot.clock.now() + _GATHER_FOR
            self._bot.clock.call_at(at, lambda: tasks.start_unless_stopping(self._refresh(team)))

    async def _refresh(self, team: str) -> None:
        self._due.discard(team)
        watchers, now = self._watchers[team], self._bot.clock.now()
        for user, watcher in list(watchers.items()):
            if now - watcher.since > _WATCHED_FOR:
                watchers.pop(user, None)
                continue
            home, channel = await self._draw(team, user)
            if not home.page or home == watcher.home or watchers.get(user) is not watcher:
                continue
            if not self._refreshes[team].take(now):
                self.may_have_changed(team)
                return
            with suppress(SendFailure):
                await self._platform.publish_home(team, user, home, channel)
                if watchers.get(user) is watcher:
                    watchers[user] = watcher._replace(home=home)

    async def _draw(self, team: str, user: str) -> tuple[Message, str]:
        platform = self._platform
        profile = platform.known_profile(team, user) or await platform.profile(team, user)
        return await self._bot.home(Server("slack", team), user, profile)
