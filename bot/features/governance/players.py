"""`/tea players`: official players, guests, objections and bars."""

from bot.chat.message import Message, Text, say
from bot.chat.request import Invoked
from bot.features.governance.actions import CHANGE_PLAYER, OF_THE_OFFICIALS, PLAYERS_PAGE, PROMOTE
from bot.features.governance.views import players as views
from bot.features.rounds.actions import ADMIT, OBJECTION
from bot.features.rounds.door import change_standing
from bot.features.rounds.open_round import take_out_of_round
from bot.features.votes import voting
from bot.features.votes.views import UNDER_WAY
from bot.framework import fields, options
from bot.framework.context import Context, Reply
from bot.framework.dispatch import invoking
from bot.framework.events import PERSON_LEFT
from bot.framework.fields import Field
from bot.framework.gate import Gate, Role
from bot.framework.registry import COMMANDS, command, form, page_of
from bot.language import _
from games.refusal import BadInput, NothingToDo
from games.tea_game import admission
from storage import people, votes
from storage.clubs import Club
from storage.votes import Vote

_PLAYER = options.person("player", _("Name the player."))


@command("players list", _("The official players and the guests."), aliases=("players",))
@page_of(PLAYERS_PAGE)
@Gate(None)
def list_players(ctx: Context, club: Club, page: int = 1) -> Message:
    return views.listing(people.everyone_in(ctx.db, club.id), people.shut_out(ctx.db), page)


@command(
    "players object",
    _("Hold a guest out until a majority admits them."),
    _PLAYER,
    aliases=("object",),
)
@Gate(None, Role.OFFICIAL)
def object_to(ctx: Context, club: Club, *, player: str) -> Message:
    voters = voting.electorate(ctx, club)
    change_standing(ctx, club, player, lambda guest: admission.object_to(guest, ctx.user, voters))
    take_out_of_round(ctx, club, player)
    vote = voting.motion_by(ctx, club, ADMIT, subject=player, value=OBJECTION)
    voting.put(ctx, vote, voters, proposer_is_for=False)
    return say(views.OBJECTED)


@command(
    "players admit",
    _("Call a vote to admit a guest."),
    _PLAYER,
    aliases=("admit",),
)
@Gate(None, Role.OFFICIAL)
def admit(ctx: Context, club: Club, *, player: str) -> Message:
    admission.check_admittable(people.player(ctx.db, club.id, player))
    if any((each.kind, each.subject) == (ADMIT, player) for each in votes.open_in(ctx.db, club.id)):
        raise NothingToDo(UNDER_WAY)
    vote = voting.motion_by(ctx, club, ADMIT, subject=player)
    return voting.put(ctx, vote, voting.electorate(ctx, club))


@command(
    "players add",
    _("Make someone official: at once for an admin, or else by a vote."),
    _PLAYER,
    aliases=("players promote",),
)
@Gate(None, Role.OFFICIAL)
def add(ctx: Context, club: Club, *, player: str) -> Message:
    admission.check_promotable(people.player(ctx.db, club.id, player))
    if not ctx.is_admin:
        vote = voting.motion_by(ctx, club, PROMOTE, subject=player)
        return voting.put(ctx, vote, voting.electorate(ctx, club))
    change_standing(ctx, club, player, admission.promote)
    return _done(ctx, views.added(ctx.user, player))


@command("players remove", _("Make an official player a guest again."), _PLAYER)
@Gate(None, Role.ADMIN)
def remove(ctx: Context, club: Club, *, player: str) -> Message:
    change_standing(ctx, club, player, admission.remove)
    for vote in votes.open_in(ctx.db, club.id):
        if vote.kind in OF_THE_OFFICIALS:
            voting.strike_off(ctx, vote, player)
    return _done(ctx, views.removed(ctx.user, player))


@command(
    "players bar",
    _("Bar someone from teabot on this server."),
    _PLAYER,
    aliases=("bar",),
)
@Gate(None, Role.ADMIN)
def bar(ctx: Context, *, player: str) -> Message:
    if player == ctx.user:
        raise BadInput(views.NOT_YOURSELF)
    _set_barred(ctx, player, True)
    PERSON_LEFT.send(ctx, player)
    return _done(ctx, views.barred(ctx.user, player))


@command("players unbar", _("Lift a bar."), _PLAYER, aliases=("unbar",))
@Gate(None, Role.ADMIN)
def unbar(ctx: Context, *, player: str) -> Message:
    _set_barred(ctx, player, False)
    return _done(ctx, views.unbarred(ctx.user, player))


def _changes(ctx: Context, club: Club) -> list[Field]:
    theirs = {
        name: each.help
        for name, each in COMMANDS.items()
        if each.options == (_PLAYER,) and each.gate.admits(ctx, {})
    }
    return [
        fields.person("player", _("Who?")),
        fields.choice("change", _("What should happen?"), theirs),
    ]


@form(CHANGE_PLAYER, _changes)
@Gate(None, Role.OFFICIAL)
def change(ctx: Context, *, player: str, change: str) -> Reply:
    return invoking(Invoked(change, {"player": f"<@{player}>"}))(ctx)


def _done(ctx: Context, news: Text) -> Message:
    ctx.announce(say(news))
    return say(views.DONE, quiet=True)


def _set_barred(ctx: Context, player: str, barred: bool) -> None:
    person = ctx.get_person(player)
    if person.barred == barred:
        raise NothingToDo(views.BARRED_ALREADY if barred else views.NOT_BARRED)
    person.barred = barred
    people.PEOPLE.save(ctx.db, person)


@voting.motion(PROMOTE, views.promoting)
def _promote(ctx: Context, club: Club, vote: Vote) -> Text:
    change_standing(ctx, club, player := vote.subject or "", admission.promote)
    return views.promoted(player)
