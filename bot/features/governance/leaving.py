"""Marking someone as having left, with a preview, and undoing that."""

from msgspec.structs import replace

from bot.chat.message import Message
from bot.chat.request import Place
from bot.features.chores.known import crew
from bot.features.fund import leftovers
from bot.features.fund.actions import FUND
from bot.features.governance.actions import ASK_IF_LEFT, HAS_LEFT, IS_BACK, WHO_HAS_LEFT
from bot.features.governance.views import leaving as views
from bot.features.votes import voting
from bot.framework import fields, forms
from bot.framework.context import Context
from bot.framework.events import ACCOUNT_GONE, PERSON_LEFT, WAITING_FOR_YOU, Waiting
from bot.framework.gate import Gate, Role, is_on
from bot.framework.pages import on_top
from bot.framework.registry import form, press
from bot.language import _
from games.refusal import BadInput, NothingToDo
from storage import chores, clubs, duties, members, people, rounds, votes
from storage.clubs import Club
from storage.people import Person


@form(WHO_HAS_LEFT, lambda ctx, club: [fields.person("player", _("Who?"))])
@Gate(None, Role.ADMIN)
def pick(ctx: Context, *, player: str) -> Message:
    with forms.about("player"):
        return preview(ctx, player)


@press(ASK_IF_LEFT)
@Gate(None, Role.ADMIN)
def preview(ctx: Context, player: str) -> Message:
    if _another(ctx, player).departed:
        return views.left_already(player)
    db, every = ctx.db, clubs.every(ctx.db)
    open = (vote for club in every for vote in votes.open_in(db, club.id))
    theirs = [each for each in chores.every(db) if player in each.crew]
    stakes = views.Stakes(
        [each.name for each in theirs],
        [each.name for each in theirs if {*crew(ctx, each)} <= {player}],
        sum(voting.ends_with(each, player) for each in open),
        any(members.get(db, club.id, player).is_treasurer for club in every),
        leftovers.balances_of(ctx, player),
        sum(each.holder == player for club in every for each in duties.outstanding(db, club.id)),
    )
    return views.preview(player, stakes)


def _another(ctx: Context, player: str) -> Person:
    if player == ctx.user and not ctx.get_person(player).departed:
        raise BadInput(views.NOT_YOURSELF)
    return ctx.get_person(player)


@press(HAS_LEFT)
@Gate(None, Role.ADMIN)
def has_left(ctx: Context, club: Club, player: str) -> Message:
    if (person := _another(ctx, player)).departed:
        return views.left_already(player)
    person.departed = True
    people.PEOPLE.save(ctx.db, person)
    PERSON_LEFT.send(ctx, player)
    ctx.announce(views.has_left(ctx.user, player))
    elsewhere = any(each.id != club.id for each, balance in leftovers.balances_of(ctx, player))
    done = views.done(player, elsewhere=elsewhere)
    question = leftovers.question_about(ctx, club, player) if is_on(ctx, FUND) else None
    # As a panel of its own, so that no page comes between the question and its buttons.
    return replace(on_top(done, question), panel=HAS_LEFT.verb) if question else done


@press(IS_BACK)
@Gate(None, Role.ADMIN)
def is_back(ctx: Context, player: str) -> Message:
    if not (person := ctx.get_person(player)).departed:
        raise NothingToDo(views.NOT_LEFT)
    person.departed = False
    people.PEOPLE.save(ctx.db, person)
    ctx.announce(views.is_back(ctx.user, player))
    return views.back_in(person)


@ACCOUNT_GONE.listen
def offer(ctx: Context, player: str) -> None:
    channel = rounds.last_channel_of(ctx.db, player)
    club = ctx.club_of(channel) if channel and ctx.policy.allows(channel) else None
    if club and player in people.gone_and_unsettled(ctx.db, club.id):
        ctx.announce(views.notice(player), Place(channel))


@WAITING_FOR_YOU.listen
def gone(ctx: Context, club: Club) -> list[Waiting]:
    return [views.account_gone(each) for each in people.gone_and_unsettled(ctx.db, club.id)[:1]]
