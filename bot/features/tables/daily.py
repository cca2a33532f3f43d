"""Today's party: one private game a day, on the same deal for the whole server."""

from datetime import date
from random import Random

from bot.chat.message import Message
from bot.features import days_off
from bot.features.tables import lobby_message
from bot.features.tables.actions import DAILY, DAY_ENDS, PARTY, SHARE_DAILY
from bot.features.tables.games import PRESENTERS
from bot.features.tables.running_game import RunningGame
from bot.features.tables.views import solo as views
from bot.framework import sharing
from bot.framework.context import Context
from bot.framework.gate import Gate
from bot.framework.registry import press, timer
from bot.language.wording import HOUSE, HOUSE_NAMES
from games.queens_party.daily import place, streak
from games.refusal import NotAllowed
from games.tea_game.week import Stretch
from storage import clubs, notes, tables
from storage.clubs import Club
from storage.tables import Seat, Table, TableTimers
from storage.timers import Timer

_OPPONENTS, _LONGEST_STREAK = 3, 2000


@press(DAILY)
@Gate(PARTY)
def play(ctx: Context, club: Club) -> Message:
    main = clubs.of_channel(ctx.db, "") or club
    today = ctx.day_in(main)
    # A change of zone must not bring back a day that has been played.
    table = next(
        (
            each
            for each in tables.dailies_of(ctx.db, ctx.user, 1)
            if (each.daily or "") >= str(today) and not ctx.is_from_the_future(each.opened_at)
        ),
        None,
    )
    if table is None:
        running = _deal(ctx, main, today)
        return running.panel(running.seats[0], views.WELCOME)
    if table.ended_at is not None:
        return outcome(ctx, table)
    running = RunningGame.resume(ctx, table)
    return running.panel(running.seats[0])


def _deal(ctx: Context, main: Club, today: date) -> RunningGame:
    db, party = ctx.db, PRESENTERS[PARTY]
    if notes.get(db, tables.DAILY_SECRET) is None:
        notes.put(db, tables.DAILY_SECRET, f"{ctx.rng.getrandbits(128):032x}")
    table = Table(
        0, party.name, main.id, *ctx.place, ctx.user, {"daily": str(today)}, ctx.now, "playing"
    )
    table = tables.TABLES.add(db, table)
    seats = [
        Seat(0, ctx.user, ""),
        *(Seat(0, HOUSE + name, name) for name in HOUSE_NAMES[:_OPPONENTS]),
    ]
    tables.reseat(db, table.id, seats)
    ctx.set_timer(DAY_ENDS, table.id, Stretch(today, today).instants(main.tz)[1])
    seeded = ctx.host._replace(rng=Random(tables.daily_seed(db, str(today))))
    running = RunningGame(
        ctx, table, seats, party.set_up(len(seats), party.defaults, seeded), TableTimers()
    )
    running.settle()
    return running


def outcome(ctx: Context, table: Table) -> Message:
    if table.status == "abandoned":
        return views.given_up(table)
    running = RunningGame.resume(ctx, table)
    return views.daily_over(table, running.seats, running.story(), _standing(ctx, table))


@press(SHARE_DAILY)
@Gate(PARTY)
def share(ctx: Context, table_id: int) -> Message:
    table = tables.get(ctx.db, table_id)
    if table is None or not table.daily or table.status != "finished" or table.host != ctx.user:
        raise NotAllowed(views.NOT_YOURS)
    return sharing.share(ctx, views.shared(table, _standing(ctx, table)), (PARTY, table.id))


@timer(DAY_ENDS)
def call_it_a_day(ctx: Context, due: Timer) -> None:
    if (table := tables.get(ctx.db, due.subject)) and table.ended_at is None:
        lobby_message.abandon(ctx, table, [], "expired")


def _standing(ctx: Context, table: Table) -> views.Standing:
    me, scores = tables.seats(ctx.db, table.id)[0], tables.daily_scores(ctx.db, table.daily or "")
    score, person = me.score or 0, ctx.get_person(table.host)
    club = ctx.get_club(table.club)
    played = {
        date.fromisoformat(each.daily or "")
        for each in tables.dailies_of(ctx.db, table.host, _LONGEST_STREAK)
        if each.status == "finished"
    }
    day, office_days = date.fromisoformat(table.daily or ""), person.office_days or club.hours.days
    days_running = streak(played, day, office_days, days_off.of(club))
    return views.Standing(score, me.won, place(score, scores), len(scores), days_running)
