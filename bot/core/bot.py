"""The bot as the adapters see it: hand it a request, and get the private reply."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from math import inf
from pathlib import Path
from random import Random
from secrets import SystemRandom
from time import perf_counter
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.chat.controls import seal
from bot.chat.message import Message, line, plain, say
from bot.chat.platform import Platform
from bot.chat.request import Copy, Place, Pressed, Profile, ProfileNeeded, Reacted, Request
from bot.core import lifecycle, metrics, naming, strays
from bot.core.clock import Clock
from bot.core.flood import A_SECOND, HEAVY_A_MINUTE, HEAVY_BURST, Floodgate
from bot.core.server_runtime import ServerRuntime, SharedServices
from bot.core.tasks import BackgroundTasks
from bot.framework.context import Context, LongRead, ProcessSettings, Reply, RichRefusal, Work
from bot.framework.dispatch import Heavy, resolve
from bot.framework.events import CHANNEL_JOINED, HOME
from bot.framework.options import Preview
from bot.language import _, spans_in
from bot.language.catalogues import ENGLISH
from bot.language.translating import translated
from bot.language.wording import explain
from bot.reading.languages import read_in
from games.queens_party.deck import Deck
from games.refusal import Refusal, TooLate
from storage import clubs, deliveries, rounds
from storage.clubs import Club
from storage.connection import Db
from storage.errors import Busy, DiskFull, NoAccess, StorageTrouble, Unusable, diagnosed
from storage.folder import Server, servers_in
from storage.pool import Pool
from storage.wake_index import AT_ONCE, WakeIndex

log = logging.getLogger("teabot")

PATIENCE, _TIME_TO_FILE = 15.0, 5.0
_MET_AT_ONCE = 200
_STALE_AFTER = 120
_TOO_FAST = _(
    "Steady on: that's more than {n} a second. Give it a moment and try again.", n=A_SECOND
)
_TOO_HEAVY = _(
    "That takes me a while, so it's {n} a minute each. Try again shortly.", n=HEAVY_A_MINUTE
)
_APOLOGY = _("Something went wrong on my side, and nothing has changed. Please try again.")
_TROUBLES: dict[type[StorageTrouble], str] = {
    Busy: _("My records are locked by another program, so nothing has changed. Try again shortly."),
    Unusable: _(
        "I can't read this server's records, so I'm leaving them untouched. "
        "Whoever hosts me should run teabot doctor."
    ),
    DiskFull: _("My host's disk is full, so nothing has changed. Please tell whoever hosts me."),
    NoAccess: _(
        "I'm not allowed to write to my records, so nothing has changed. "
        "Whoever hosts me should run teabot doctor."
    ),
}
_NOT_SAVED = _("I couldn't save that, so nothing has changed. Tell my host: my log says why.")


class Bot:
    def __init__(
        self,
        data: Path,
        clock: Clock,
        *,
        zone: str = "UTC",
        deck: Deck | None = None,
        rng: Random | None = None,
        pool: Pool | None = None,
        privacy_url: str = "",
        pictures: bool = True,
    ) -> None:
        self.clock = clock
        self.tasks = BackgroundTasks()
        self.pool = pool or Pool(data)
        host = ProcessSettings(zone, deck, rng or SystemRandom(), clock.now(), privacy_url)
        self._shared = SharedServices(
            host, clock, self.pool, WakeIndex(data, clock.now()), self.tasks, draws=pictures
        )
        self._platforms: dict[str, Platform] = {}
        self._owned: dict[str, Callable[[Server], bool]] = {}
        self._runtimes: dict[Server, ServerRuntime] = {}
        self._unmet: set[Server] = set()
        self._languages: LRUCache[tuple[Server, str], str] = LRUCache(10_000)
        # Those that have been checked for being strays, so that a crowd's presses cost one check.
        self._copies: LRUCache[Copy, bool] = LRUCache(1000)
        # A person's requests go one at a time, so a colleague waits behind one of them at most.
        self._queues: WeakValueDictionary[tuple[Server, str], asyncio.Lock] = WeakValueDictionary()
        self._floodgate = Floodgate()
        self._heavy = Floodgate(HEAVY_BURST, HEAVY_A_MINUTE / 60)

    @property
    def stopping(self) -> bool:
        return self.tasks.stopping

    def oldest_unsent(self) -> float:
        """Returns how long a post or edit has been waiting, on the server where it is worst."""
        since = min((runtime.waiting_since for runtime in self._runtimes.values()), default=inf)
        return max(0.0, self.clock.now() - since)

    def held_servers(self) -> int:
        """Counts the servers that cannot be sent to until their host or owner mends something."""
        return sum(runtime.held for runtime in self._runtimes.values())

    def servers(self, platform: str) -> list[Server]:
        """Lists a platform's servers that are this process's. There are none until it attaches."""
        owned = self._owned.get(platform, lambda server: False)
        with diagnosed(self.pool.data / platform):
            return list(filter(owned, servers_in(self.pool.data, platform)))

    def attach(
        self, name: str, platform: Platform, owned: Callable[[Server], bool] = lambda server: True
    ) -> list[Server]:
        """Takes on a platform that is ready to send, and wakes its servers. Returns them all."""
        self._platforms[name], self._owned[name] = platform, owned
        for runtime in self._runtimes.values():
            if runtime.server.platform == name:
                runtime.reconnect(platform)
        servers = self.servers(name)
        for server in servers:
            if (instant := self._shared.index.due(server)) is None:
                self._unmet.add(server)
            else:
                self._wake_at(server, instant)
        if self._unmet:
            self.tasks.start(self._meet_servers())
        return servers

    async def handle(self, request: Request) -> Message | None:
        """Answers a request, unless it is a reaction or a repeat. Raises only ProfileNeeded."""
        started = perf_counter()
        outcome, reply = await self._answer(request)
        if reply and outcome != "done" and not isinstance(request.act, Reacted):
            reply = translated(reply, await self._language_of(request, ask=outcome == "refused"))
        metrics.tally(metrics.REQUESTS, request.server.platform, outcome).inc()
        metrics.REQUEST_SECONDS.observe(perf_counter() - started)
        return None if isinstance(request.act, Reacted) else reply

    async def home(self, server: Server, user: str, profile: Profile | None) -> tuple[Message, str]:
        """Returns a person's home page, and the channel that its presses act in."""
        channel = await self.pool.run(server, lambda db: rounds.last_channel_of(db, user))
        press, admin = Pressed(seal(server, HOME())), bool(profile and profile.admin)
        page = await self.handle(Request(server, Place(channel), user, press, admin=admin))
        assert page is not None
        return page, channel

    def last_language_of(self, request: Request) -> str | None:
        """Recalls a person's language, for a reply that cannot wait for the server's file."""
        return self._languages.get((request.server, request.user))

    async def _language_of(self, request: Request, *, ask: bool) -> str | None:
        with suppress(StorageTrouble):
            if ask and self.pool.holds(request.server):
                channel, user = request.place.channel, request.user
                return await self.pool.run(
                    request.server, lambda db: self._reading(db).language_in(channel, user)
                )
        return self.last_language_of(request)

    async def preview(
        self,
        server: Server,
        channel: str,
        user: str,
        preview: Preview,
        typed: str,
        given: Mapping[str, str],
    ) -> str:
        """Says what half-typed words would mean there, or why not. It writes nothing."""
        now = self.clock.now()

        def read(club: Club | None, language: str | None = None) -> str:
            club = club or Club(0, None, now, self._shared.host.zone)
            try:
                words = read_in(
                    [language, club.language], lambda text: preview(text, given, club, now), typed
                )
            except Refusal as refusal:
                words = explain(refusal)
            return plain(spans_in(language or club.language, line(words)))

        with suppress(StorageTrouble):
            if self.pool.holds(server):
                return await self.pool.run(
                    server,
                    lambda db: read(
                        clubs.of_channel(db, channel), self._reading(db).language_in(channel, user)
                    ),
                )
        return await asyncio.to_thread(read, None)

    async def greet(self, server: Server, channel: str) -> None:
        await self._runtime(server).transact(lambda ctx: CHANNEL_JOINED.send(ctx, channel))

    async def departed(self, server: Server, user: str) -> None:
        if self.pool.holds(server):
            await self._runtime(server).transact(lambda ctx: lifecycle.departed(ctx, user))

    async def uninstalled(self, server: Server, *, just_now: bool = True) -> None:
        if self.pool.holds(server):
            await self._runtime(server).transact(lambda ctx: lifecycle.uninstalled(ctx, just_now))

    async def close(self) -> None:
        """Finishes the calls in hand, and starts no send. What is unsent is on disk."""
        self.tasks.begin_stopping()
        await self.tasks.finish(PATIENCE)
        for runtime in self._runtimes.values():
            runtime.file_receipts()
        await self.tasks.finish(_TIME_TO_FILE)
        for runtime in self._runtimes.values():
            runtime.stop()
        await self.pool.close()
        self._shared.index.close()

    def _reading(self, db: Db) -> Context:
        return Context(db, self.clock.now(), self._shared.host)

    def _runtime(self, server: Server) -> ServerRuntime:
        if (runtime := self._runtimes.get(server)) is None:
            runtime = self._runtimes[server] = ServerRuntime(
                server, self._platforms[server.platform], self._shared
            )
            if server in self._unmet:
                runtime.alarm.no_later_than(AT_ONCE)
        return runtime

    def _wake_at(self, server: Server, instant: float) -> None:
        if instant < inf:
            self._runtime(server).alarm.no_later_than(instant)

    async def _meet_servers(self) -> None:
        """Rebuilds the wake index in the background, so that losing it delays no start."""
        while (batch := list(islice(self._unmet, _MET_AT_ONCE))) and not self.stopping:
            times = await asyncio.to_thread(self._shared.index.meet, batch)
            self._unmet.difference_update(batch)
            for server, instant in times.items():
                self._wake_at(server, instant)

    async def _answer(self, request: Request) -> tuple[str, Message | None]:
        server = request.server
        if isinstance(request.act, Reacted) and not self.pool.holds(server):
            return "refused", None
        runtime = self._runtime(server)
        person = (server, request.user)
        if runtime.platform.limits_floods and not self._floodgate.lets_through(
            person, self.clock.now()
        ):
            return "slowed", say(_TOO_FAST)
        if (copy := request.pressed_on) and copy not in self._copies and self.pool.holds(server):
            self._copies[copy] = True
            found = partial(strays.found, place=request.place, copy=copy)
            self.tasks.start(runtime.transact(found, durable=False))
        try:
            work = resolve(request)
            if (
                isinstance(work, Heavy)
                and runtime.platform.limits_floods
                and not self._heavy.lets_through(person, self.clock.now())
            ):
                return "slowed", say(_TOO_HEAVY)
            async with self._queues.setdefault(person, asyncio.Lock()):
                await runtime.catch_up()
                return "done", await self._once(runtime, request, work)
        except Refusal as refusal:
            if isinstance(refusal, RichRefusal):
                return "refused", refusal.message
            return "refused", say(explain(refusal))
        except StorageTrouble as trouble:
            return "failed", say(_TROUBLES.get(type(trouble), _NOT_SAVED))
        except ProfileNeeded:
            raise
        except Exception:
            log.exception("a request failed", extra={"server": str(server)})
            return "failed", say(_APOLOGY)

    async def _once(self, runtime: ServerRuntime, request: Request, work: Work) -> Message | None:
        def note(ctx: Context) -> None:
            if request.delivery:
                deliveries.note(ctx.db, request.delivery, request.stamp, ctx.now)

        language = None

        def worded(ctx: Context, message: Message) -> Message:
            nonlocal language
            language = ctx.language_in(request.place.channel, request.user)
            return runtime.named(ctx, translated(message, language))

        def once(ctx: Context, work: Work) -> Reply:
            if not ctx.arrive():
                return None
            if request.sent_at is not None and ctx.now - request.sent_at > _STALE_AFTER:
                raise TooLate(
                    "That reached me too late, so nothing has changed. "
                    "Send it again if you still want it."
                )
            before = ctx.db.total_changes
            try:
                reply = work(ctx)
            except RichRefusal as refusal:
                refusal.message = worded(ctx, refusal.message)
                raise
            if ctx.db.total_changes > before and not isinstance(reply, LongRead):
                note(ctx)
                if runtime.platform.pace.lookups is not None and not ctx.erased:
                    naming.learn_from(ctx.db, request, ctx.now)
            return worded(ctx, reply) if isinstance(reply, Message) else reply

        try:
            reply = await runtime.transact(partial(once, work=work), request)
        except Refusal:
            # "Taken back" can arrive before "added", and must still outrank it.
            if request.stamp:
                await runtime.transact(note, request, durable=False)
            raise
        while isinstance(reply, LongRead):
            work = await self.pool.long_read(request.server, reply.read)
            reply = await runtime.transact(partial(once, work=work), request)
        if language and language != (self.last_language_of(request) or ENGLISH):
            self._languages[request.server, request.user] = language
        return reply
