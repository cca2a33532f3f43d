"""Loading a played round, and keeping its result up to date."""

from msgspec.structs import replace

from bot.chat.message import Message, Text
from bot.features.rounds.actions import RESULT
from bot.features.rounds.places import place_of
from bot.features.rounds.signals import CHORE_RESULT
from bot.features.rounds.views import panels, result
from bot.features.rounds.views.report import RoundReport
from bot.framework.context import Context
from storage import duties, exemptions, rounds
from storage.rounds import Round


def report_on(ctx: Context, round: Round) -> RoundReport:
    db, club, day = ctx.db, ctx.get_club(round.club), round.day or ""
    return RoundReport(
        round,
        rounds.fan(db, round).entrants,
        rounds.turned(db, round.id),
        [each.player for each in exemptions.voided_on(db, club.id, day) if each.round == round.id],
        duties.from_round(db, round.id),
        exemptions.whiteboard(db, club, None).exemptions.get(round.loser or ""),
        exemptions.joker_day(db, club.id, day).drawn.total(),
        rounds.trip(db, round),
        ctx.now,
        club.tz,
        (rounds.latest_raised(db, club.id) or round).id == round.id,
    )


def own_panel(ctx: Context, round: Round, note: Text = None) -> Message:
    if ctx.get_club(round.club).chore:
        return CHORE_RESULT.send(ctx, round, ctx.user)[0]
    return panels.more(report_on(ctx, round), ctx.user, note)


def refresh(ctx: Context, round: Round | None) -> None:
    if round is None or round.status != "played":
        return
    if ctx.get_club(round.club).chore:
        ctx.amend(RESULT(round.id), CHORE_RESULT.send(ctx, round, None)[0])
    else:
        ctx.amend(RESULT(round.id), result.message(report_on(ctx, round)))


def hand_the_maker_the_order(ctx: Context, round: Round, *, only_in_place: bool = False) -> None:
    """A maker who is asking gets a reply, so is sent nothing new."""
    if round.maker and (only_in_place or not (ctx.asked and ctx.user == round.maker)):
        order = replace(panels.for_the_kitchen(report_on(ctx, round)), quiet=only_in_place)
        ctx.whisper(place_of(round), round.maker, order)
