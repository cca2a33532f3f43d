"""`/tea history` and `/tea records`."""

from bot.chat.message import Message
from bot.features.reports.actions import DETAILS, HISTORY
from bot.features.reports.views import history as views
from bot.features.rounds.actions import TEA
from bot.features.rounds.results import own_panel, report_on
from bot.framework import options
from bot.framework.context import Context
from bot.framework.gate import Gate
from bot.framework.registry import command, press
from bot.language import _
from games.refusal import NothingToDo
from storage import rounds
from storage.clubs import Club


@command(
    "history",
    _("Past rounds, or one round's cards, secret and hash."),
    options.number("round", _("The round is its number."), 1, 10**9),
)
@Gate(TEA)
def history(ctx: Context, club: Club, *, round: int | None = None) -> Message:
    if round is None:
        return listing(ctx, club, club.last_number)
    if (found := rounds.numbered(ctx.db, club.id, round)) is None:
        raise NothingToDo(views.no_such_round(club, round))
    return details(ctx, found.id)


@press(HISTORY)
@Gate(TEA)
def listing(ctx: Context, club: Club, newest: int) -> Message:
    if not (listed := rounds.up_to(ctx.db, club.id, newest, views.A_PAGE)):
        raise NothingToDo(views.NONE_PLAYED)
    cups = [(each, len(rounds.trip(ctx.db, each).drinkers()) + 1) for each in listed]
    return views.listing(club, newest, cups)


@press(DETAILS)
@Gate(TEA, finishes=True)
def details(ctx: Context, round_id: int, page: int = 1) -> Message:
    round = rounds.get(ctx.db, round_id)
    if round is None or round.turned_at is None:
        raise NothingToDo(views.NOT_PLAYED)
    if ctx.get_club(round.club).chore:
        return own_panel(ctx, round)
    return views.details(report_on(ctx, round), page)


@command("records", _("The highest losing card, and the most Jokers in a day."))
@Gate(TEA)
def records(ctx: Context, club: Club) -> Message:
    return views.records(
        {
            record.kind: views.record(record, round, rounds.turned(ctx.db, round.id))
            for record in rounds.records(ctx.db, club.id)
            if (round := rounds.get(ctx.db, record.round))
        }
    )
