"""`/tea players`: official players, guests, objections and bars."""

from bot.chat.message import Bold, Message, Text, say
from bot.chat.wording import cmd, in_lines, paged, who
from bot.commands import voting
from bot.commands.open_round import OpenRound
from bot.framework import options
from bot.framework.context import Context
from bot.framework.registry import command, press
from games.refusal import BadInput, NotAllowed, NothingToDo
from games.tea_game.players import Player, Standing, is_founding
from storage import people, rounds, votes
from storage.votes import Vote

_PLAYER = options.person("player", "Name the player.")
_HEADINGS: dict[Standing, str] = {"official": "Official", "guest": "Guests", "held out": "Held out"}


@command("players list", "The official players and the guests.", aliases=("players",))
@press("players")
def list_players(ctx: Context, page: int = 1) -> Message:
    everyone, barred = (
        people.everyone_in(ctx.db, ctx.club.id),
        [p.id for p in people.barred(ctx.db)],
    )
    lines: list[Text] = []
    for standing, heading in _HEADINGS.items():
        listed = [
            who(each.id) for each in everyone if each.standing == standing and each.id not in barred
        ]
        lines += in_lines(f"{heading} ({len(listed)}): ", listed)
    lines += in_lines("Barred: ", [who(id) for id in barred])
    about = (
        "Whoever plays in the club's first 14 days is official. A later guest is on their third "
        "day of play, unless someone objects: ",
        cmd("players object @guest"),
    )
    return paged(Bold("Players"), [*(lines or ["Nobody has played yet."]), about], page, "players")


def hold_at_the_door(ctx: Context) -> Message | None:
    """What to tell someone who may not join a round yet, or None if they may."""
    player = people.player(ctx.db, ctx.club.id, ctx.user)
    if player.standing == "held out":
        raise NotAllowed(
            "You're held out until a majority admits you. "
            "An official player can call that vote with `/tea players admit`."
        )
    founding = is_founding(ctx.club.first_round_at, ctx.now)
    if ctx.club.rules.guests == "welcome" or not player.needs_admitting(founding=founding):
        return None
    voters = voting.electorate(ctx)
    if ctx.user in voters:
        return None
    _set_standing(ctx, player, "held out")
    voting.put(ctx, voting.motion_by(ctx, "admit", subject=ctx.user), voters)
    return say("This club admits its guests first. I've asked the official players for you.")


@command(
    "players object",
    "Hold a guest out until a majority admits them.",
    _PLAYER,
    permission="official",
    aliases=("object",),
)
def object_to(ctx: Context, *, player: str) -> Message:
    guest = people.player(ctx.db, ctx.club.id, player)
    voters = voting.electorate(ctx)
    if guest.standing == "official" or player in voters or player == ctx.user:
        raise NotAllowed(
            "Objections are for guests. For an official player, there's `/tea forfeit`."
        )
    if guest.standing == "held out":
        raise NothingToDo("They are held out already.")
    guest.objected_to, guest.admitted = True, False
    _set_standing(ctx, guest, "held out")
    take_out_of_round(ctx, player)
    vote = voting.motion_by(ctx, "admit", subject=player, value="objection")
    voting.put(ctx, vote, voters, proposer_is_for=False)
    return say("They are held out until a majority admits them, and the vote is open.")


@command(
    "players admit",
    "Call a vote to admit a guest.",
    _PLAYER,
    permission="official",
    aliases=("admit",),
)
def admit(ctx: Context, *, player: str) -> Message:
    guest = people.player(ctx.db, ctx.club.id, player)
    if guest.standing != "held out" and (guest.admitted or guest.standing == "official"):
        raise NothingToDo("They can play already.")
    if any(
        each.kind == "admit" and each.subject == player
        for each in votes.open_in(ctx.db, ctx.club.id)
    ):
        raise NothingToDo("That is being voted on already.")
    return voting.put(ctx, voting.motion_by(ctx, "admit", subject=player), voting.electorate(ctx))


@command(
    "players add",
    "Make someone an official player: at once for an admin, otherwise by a majority.",
    _PLAYER,
    permission="official",
    aliases=("players promote",),
)
def add(ctx: Context, *, player: str) -> Message:
    if people.player(ctx.db, ctx.club.id, player).standing == "official":
        raise NothingToDo("They are an official player already.")
    vote = voting.motion_by(ctx, "promote", subject=player)
    if not ctx.is_admin:
        return voting.put(ctx, vote, voting.electorate(ctx))
    _promote(ctx, vote)
    return _done_by_admin(ctx, "made ", who(player), " an official player")


@command("players remove", "Make an official player a guest again.", _PLAYER, permission="admin")
def remove(ctx: Context, *, player: str) -> Message:
    known = people.player(ctx.db, ctx.club.id, player)
    if known.standing != "official":
        raise NothingToDo("They aren't an official player.")
    # Or their next round would make them official again.
    known.objected_to = True
    _set_standing(ctx, known, "guest")
    return _done_by_admin(ctx, "removed ", who(player), " from the official players")


@command(
    "players bar",
    "Bar someone from teabot on this server.",
    _PLAYER,
    permission="admin",
    aliases=("bar",),
)
def bar(ctx: Context, *, player: str) -> Message:
    if player == ctx.user:
        raise BadInput("You can't bar yourself.")
    _set_barred(ctx, player, True)
    take_out_of_round(ctx, player)
    return _done_by_admin(ctx, "barred ", who(player), " from playing")


@command("players unbar", "Lift a bar.", _PLAYER, permission="admin", aliases=("unbar",))
def unbar(ctx: Context, *, player: str) -> Message:
    _set_barred(ctx, player, False)
    return _done_by_admin(ctx, "lifted the bar on ", who(player))


def take_out_of_round(ctx: Context, player: str) -> None:
    if (round := rounds.open_in(ctx.db, ctx.club.id)) and (
        open := OpenRound.of(ctx, round)
    ).fan.find(player):
        open.drop(player)
        open.show()


def _done_by_admin(ctx: Context, *deed: Text) -> Message:
    ctx.announce(say((who(ctx.user), " ", deed, ".")))
    return say("Done.")


def _set_barred(ctx: Context, player: str, barred: bool) -> None:
    person = people.person(ctx.db, player)
    if person.barred == barred:
        raise NothingToDo("They are barred already." if barred else "They aren't barred.")
    person.barred = barred
    people.PEOPLE.save(ctx.db, person)


def _set_standing(ctx: Context, player: Player, standing: Standing) -> None:
    player.standing = standing
    people.PLAYERS.save(ctx.db, player, ctx.club.id)


def _describe_admitting(ctx: Context, vote: Vote) -> Text:
    if vote.subject == vote.proposer:
        return "join in as a guest"
    if vote.value == "objection":
        return (
            "ask the club about ",
            who(vote.subject or ""),
            ", who is held out for now. Yes admits them",
        )
    return "admit ", who(vote.subject or ""), " as a guest"


def _admit(ctx: Context, vote: Vote) -> Text:
    guest = people.player(ctx.db, vote.club, vote.subject or "")
    guest.admitted = True
    _set_standing(ctx, guest, "official" if guest.standing == "official" else "guest")
    return who(guest.id, ping=True), " is admitted, and can join any round."


def _promote(ctx: Context, vote: Vote) -> Text:
    player = people.player(ctx.db, vote.club, vote.subject or "")
    player.objected_to = False
    _set_standing(ctx, player, "official")
    return who(player.id), " is now an official player."


voting.MOTIONS["admit"] = voting.Motion("majority", _describe_admitting, _admit)
voting.MOTIONS["promote"] = voting.Motion(
    "majority",
    lambda ctx, vote: ("make ", who(vote.subject or ""), " an official player"),
    _promote,
)
