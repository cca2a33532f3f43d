"""Thin covers for release 1's names whose design was replaced. Only their table uses them."""

import asyncio
from collections.abc import Callable, Mapping
from datetime import date
from functools import wraps
from inspect import signature
from pathlib import Path
from typing import Any

import aiosqlite

from bot.chat.message import Button, Chart, Message, Text
from bot.core.naming import with_names
from bot.features.fund.views import biscuits, book
from bot.features.governance.views import club as club_views
from bot.features.people import me
from bot.features.people import views as people_views
from bot.features.reports.views.stats import from_chart
from bot.features.rounds import results
from bot.features.rounds.actions import LIVE, RESULT
from bot.features.rounds.views import replies, result
from bot.framework.context import Context
from bot.framework.dispatch import is_official_or_admin
from bot.framework.registry import COMMANDS
from bot.pictures.drawing import draw
from games.refusal import NotAllowed
from storage import clubs, ledger, outbox, people
from storage.clubs import Club
from storage.connection import Db, open_db
from storage.duties import Duty
from storage.pool import Pool
from storage.rounds import Round


async def connect(path: Path, statements_kept: int = 0) -> aiosqlite.Connection:
    db = await asyncio.to_thread(open_db, path, statements_kept)
    return await aiosqlite.Connection(lambda: db, iter_chunk_size=64)


async def on_its_thread(connection: aiosqlite.Connection, work: Callable[[Db], Any]) -> Any:
    """This private method is why aiosqlite's version is pinned."""
    return await connection._execute(work, connection._conn)  # type: ignore[no-untyped-call]


def _club(ctx: Context) -> Club:
    """The one that an old caller has entered, or else the channel's. It writes nothing."""
    if entered := vars(ctx).get("entered"):
        return ctx.get_club(entered)
    found = clubs.of_channel(ctx.db, ctx.place.channel)
    return ctx.get_club(found.id) if found else Club(0, None, ctx.now, ctx.host.zone)


def enter(self: Context, club: int) -> Club:
    vars(self)["entered"] = club
    return self.get_club(club)


def save_club(self: Context) -> None:
    clubs.save(self.db, _club_to_write(self))


def _club_to_write(ctx: Context) -> Club:
    return found if (found := _club(ctx)).id else ctx.found_club()


club = property(_club)
zone = property(lambda ctx: _club(ctx).tz)
today = property(lambda ctx: ctx.day_in(_club(ctx)))
is_official = property(
    lambda ctx: people.player(ctx.db, _club(ctx).id, ctx.user).standing == "official"
)
chores = property(lambda bot: bot.tasks)
kit = property(lambda running: running.presenter)
study = Pool.long_read
report_of = staticmethod(results.report_on)


def given_its_club(run: Callable[..., Any], *, keep_ctx: bool) -> Callable[..., Any]:
    @wraps(run)
    def cover(ctx: Context, *args: Any, **kwargs: Any) -> Any:
        return run(*[ctx] * keep_ctx, _club_to_write(ctx), *args, **kwargs)

    first, *rest = signature(run).parameters.values()
    vars(cover)["__signature__"] = signature(run).replace(
        parameters=[first.replace(name="ctx"), *rest[keep_ctx:]]
    )
    return cover


FILE_NAME = "tea-stats.png"


async def picture(chart: Chart, names: Mapping[str, str]) -> bytes:
    described = from_chart(chart)
    return await draw(with_names(Message((), picture=described), names).picture or described)


def must_be_official(ctx: Context, to: str) -> None:
    if not is_official_or_admin(ctx, _club(ctx)):
        raise NotAllowed(f"Only an official player or a server admin can {to}.")


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def balance(ctx: Context) -> str:
    return f"The fund holds {book.money(_club(ctx), ledger.in_fund(ctx.db, _club(ctx).id))}"


def describe_duty(ctx: Context, duty: Duty) -> Text:
    return biscuits.describe(duty, ctx.now)


def duty_buttons(ctx: Context, owed: list[Duty], user: str) -> list[Button | None]:
    return biscuits.buttons(owed, user, ctx.now)


def ask_first(ctx: Context) -> Message:
    return people_views.erase_mine(ctx.user)


def standing(ctx: Context, user: str) -> list[Text]:
    return people_views.standing(me.about(ctx, _club(ctx), user))


def live_key(round: Round) -> str:
    return LIVE(round.id)


def result_key(round: Round) -> str:
    return RESULT(round.id)


def day_played(round: Round) -> date:
    return round.day_played


def link_to(ctx: Context, key: str, text: str) -> Text:
    return replies.link(outbox.find(ctx.db, key), text)


def describe_schedule(ctx: Context) -> Text:
    return club_views.schedule(_club(ctx))


def open_party(ctx: Context, **options: Any) -> Any:
    return COMMANDS["party"].run(ctx, _club_to_write(ctx), **options)


def open_race(ctx: Context, **options: Any) -> Any:
    return COMMANDS["race"].run(ctx, _club_to_write(ctx), **options)


def _given_a_story(view: Any) -> Callable[..., Any]:
    return lambda story, **more: view(story, **more)


result_message, verdict, cards, action_cards, order = map(
    _given_a_story,
    (result.message, result.verdict, result.cards, result.action_cards, result.order),
)
