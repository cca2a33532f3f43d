"""Raising a round, and calling people to it."""

from collections.abc import Sequence
from secrets import token_hex

from bot.chat.message import When, say
from bot.chat.request import Place
from bot.chat.wording import names
from bot.commands.open_round import MOST_LISTED, TEA, OpenRound, place_of
from bot.framework.context import Context, Explained
from games.refusal import BadInput
from games.tea_game.shuffle import new_secret
from storage import clubs, outbox, people, rounds
from storage.rounds import Round

MOST_INVITED = 20
INVITE_COOLDOWN = 60
# This many rounds that came to nothing, in this many seconds, and a person waits.
_MOST_UNPLAYED, _UNPLAYED_TIME = 5, 300


def raise_round(
    ctx: Context,
    place: Place,
    raiser: str | None,
    wait: int,
    invited: Sequence[str] = (),
    *,
    private: bool,
) -> tuple[OpenRound, list[str]]:
    """Also returns whoever did not fit in the live message's call."""
    called = list(dict.fromkeys([*invited, *_wanting_pings(ctx, raiser)]))
    secret = new_secret(ctx.club.rules.pack, ctx.rng)
    round = Round(0, ctx.club.id, *place, private, raiser, ctx.now, ctx.now + wait, secret)
    round.invited = tuple(called[:MOST_LISTED])
    round = rounds.ROUNDS.add(ctx.db, round)
    ctx.set_timer("close", round.id, round.closes_at)
    open = OpenRound.of(ctx, round)
    open.post()
    return open, called[MOST_LISTED:]


def call(ctx: Context, round: Round, players: Sequence[str]) -> None:
    """A message of its own, since an edit notifies nobody."""
    for start in range(0, len(players), MOST_LISTED):
        called = names(players[start : start + MOST_LISTED], MOST_LISTED, ping=True)
        closes = When(round.closes_at, "soon")
        message = say((f"{TEA} ", called, ": tea? The cards turn ", closes, "."))
        key = f"call:{round.id}:{token_hex(8)}"
        ctx.show(key, message, place_of(round), expires_at=round.closes_at)


def stop_calling(ctx: Context, round: Round) -> None:
    outbox.drop_unposted(ctx.db, f"call:{round.id}:*")


def check_cooldown(ctx: Context) -> None:
    theirs = [
        each for each in rounds.lately_raised(ctx.db, ctx.club.id, 10) if each.raiser == ctx.user
    ]
    unplayed = [each for each in theirs if each.status == "abandoned"]
    ready_at = ctx.now
    if theirs and (cooldown := clubs.policy(ctx.db).cooldown):
        ready_at = theirs[0].raised_at + cooldown
    if len(unplayed) >= _MOST_UNPLAYED:
        ready_at = max(ready_at, unplayed[_MOST_UNPLAYED - 1].raised_at + _UNPLAYED_TIME)
    _must_wait(ctx, ready_at, "raise another round")


def invite(ctx: Context, players: Sequence[str]) -> list[str]:
    """Those who may be pinged, if the person may invite anyone just now."""
    if len(players) > MOST_INVITED:
        raise BadInput(f"You can invite up to {MOST_INVITED} people at a time.")
    inviter = people.person(ctx.db, ctx.user)
    if inviter.invited_others_at is not None:
        cooldown = max(INVITE_COOLDOWN, clubs.policy(ctx.db).cooldown)
        _must_wait(ctx, inviter.invited_others_at + cooldown, "invite people again")
    inviter.invited_others_at = ctx.now
    people.PEOPLE.save(ctx.db, inviter)
    present = people.present(ctx.db, players, ctx.today.isoformat())
    return [each.id for each in present if each.id != ctx.user]


def _must_wait(ctx: Context, until: float, to: str) -> None:
    if until > ctx.now:
        raise Explained(say((f"There's a cool-down: you can {to} ", When(until, "soon"), ".")))


def _wanting_pings(ctx: Context, raiser: str | None) -> list[str]:
    keen = [each.id for each in people.wanting_pings(ctx.db, ctx.club.id) if each.id != raiser]
    return [
        each.id
        for each in (people.present(ctx.db, keen, ctx.today.isoformat()) if keen else [])
        if ctx.today.weekday() in (each.office_days or ctx.club.hours.days)
    ]
