"""The daily party's days. Each is settled once, when it ends, so nothing later alters a streak."""

from collections import defaultdict
from datetime import date, timedelta
from statistics import mean

from bot.features import days_off
from bot.features.tables.actions import DAY_ENDS, PARTY
from bot.framework.context import Context
from bot.framework.events import WOKEN
from bot.framework.gate import is_on
from bot.framework.registry import timer
from bot.language.wording import is_person
from games.queens_party.daily import UNFINISHED, AgainstPar, streak
from games.queens_party.deals import PLAYER
from games.tea_game.week import Stretch
from storage import dailies, tables
from storage.clubs import Club
from storage.connection import Db
from storage.dailies import Daily
from storage.timers import CLOCK_SLACK, Timer


def main_club(ctx: Context) -> Club:
    return ctx.club_of("") or ctx.found_club()


def today(ctx: Context) -> date:
    return ctx.day_in(main_club(ctx))


def standings(db: Db, today: date, since: float, until: float) -> list[AgainstPar]:
    """Ranks everyone by the games that they began in a period. Their streaks are of all time."""
    games = defaultdict[str, list[Daily]](list)
    for each in dailies.every(db):
        games[each.host].append(each)
    found = []
    for player in sorted(filter(is_person, games)):
        begun = [each for each in games[player] if since <= each.opened_at < until]
        overdue = [UNFINISHED for each in begun if _is_overdue(db, each, today)]
        if margins := [each.above_par for each in begun if each.status == "finished"] + overdue:
            days = ((each.status == "finished", each.followed is False) for each in games[player])
            found.append(
                AgainstPar(player, mean(margins), len(margins), streak(days), bool(overdue))
            )
    return sorted(found, key=lambda each: (each.rank, each.days), reverse=True)


def _is_overdue(db: Db, game: Daily, today: date) -> bool:
    """Someone who has made no move has seen no card, so they are not dropping a bad game."""
    is_late = game.status == "playing" and game.date < today
    return is_late and any(move.seat == PLAYER for move in tables.moves(db, game.id))


def settle_when_it_ends(ctx: Context, day: date) -> None:
    ctx.set_timer(DAY_ENDS, day.toordinal(), Stretch(day, day).instants(main_club(ctx).tz)[1])


@timer(DAY_ENDS)
def settle_the_days(ctx: Context, due: Timer) -> None:
    day = date.fromordinal(due.subject)
    while dailies.unfollowed(ctx.db):
        if day >= today(ctx):
            settle_when_it_ends(ctx, day)
            return
        _settle(ctx, day)
        day += timedelta(days=1)


@WOKEN.listen
def undo_a_clock_that_was_ahead(ctx: Context) -> None:
    if not ctx.club_of(""):
        return
    if first := dailies.unsettle(ctx.db, ctx.now + CLOCK_SLACK, str(today(ctx))):
        settle_when_it_ends(ctx, min(date.fromisoformat(first), today(ctx)))


def _settle(ctx: Context, day: date) -> None:
    """A game that is begun keeps a streak alive, since it must be finished before the next."""
    # Release 2 let an unfinished game expire, which was a missed day.
    played = {each.host for each in dailies.on(ctx.db, str(day)) if each.ended_by != "expired"}
    for last in dailies.unfollowed(ctx.db, before=str(day)):
        if last.host in played or (is_on(ctx, PARTY) and _was_due_in(ctx, last, day)):
            dailies.set_followed(ctx.db, last.id, ctx.now, followed=last.host in played)
    dailies.close(ctx.db, str(day))


def _was_due_in(ctx: Context, last: Daily, day: date) -> bool:
    """Goes by the holidays of the club in which they last played."""
    person, club = ctx.get_person(last.host), ctx.club_of(last.channel) or main_club(ctx)
    excused = person.is_away(str(day)) or any(each.has(day) for each in person.at_home)
    usual = day.weekday() in (person.office_days or club.hours.days)
    return usual and not excused and not days_off.of(club)(day)
