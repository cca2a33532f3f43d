"""Raising a round, and calling people to it."""

from collections.abc import Sequence
from secrets import token_hex

from bot.chat.message import Text
from bot.chat.request import Place
from bot.features.rounds.actions import CALL, CLOSE
from bot.features.rounds.open_round import OpenRound, place_of, terms_of
from bot.features.rounds.views import live, replies
from bot.features.rounds.views.live import MOST_LISTED
from bot.framework.context import Context
from bot.reading.zones import hours_apart
from games.refusal import BadInput, NotAllowed
from games.tea_game.shuffle import new_secret
from storage import notes, outbox, people, rounds
from storage.clubs import Club
from storage.rounds import Round

MOST_INVITED = 20
INVITE_COOLDOWN = 60
_DISTANT, _SUGGESTED = 3, "suggested a club"
# This many rounds that came to nothing, in this many seconds, and a person waits.
_MOST_UNPLAYED, _UNPLAYED_TIME = 5, 300


def raise_round(
    ctx: Context,
    club: Club,
    place: Place,
    raiser: str | None,
    wait: int,
    invited: Sequence[str] = (),
    *,
    private: bool,
) -> tuple[OpenRound, list[str]]:
    """Also returns whoever did not fit in the live message's call."""
    called = list(dict.fromkeys([*invited, *_wanting_pings(ctx, club, raiser)]))
    secret = new_secret(club.rules.pack, ctx.rng)
    round = Round(0, club.id, *place, private, raiser, ctx.now, ctx.now + wait, secret)
    round.invited, round.terms = tuple(called[:MOST_LISTED]), terms_of(club)
    round = rounds.ROUNDS.add(ctx.db, round)
    ctx.set_timer(CLOSE, round.id, round.closes_at)
    open = OpenRound.of(ctx, round)
    open.post()
    return open, called[MOST_LISTED:]


def call(ctx: Context, round: Round, players: Sequence[str]) -> None:
    """A message of its own, since an edit notifies nobody."""
    for start in range(0, len(players), MOST_LISTED):
        message = live.call(round, players[start : start + MOST_LISTED])
        ctx.show(CALL(round.id, token_hex(8)), message, place_of(round), expires_at=round.closes_at)


def stop_calling(ctx: Context, round: Round) -> None:
    for key in outbox.keys_under(ctx.db, CALL(round.id)):
        ctx.remove(key)


def check_cooldown(ctx: Context, club: Club) -> None:
    theirs = [each for each in rounds.lately_raised(ctx.db, club.id, 10) if each.raiser == ctx.user]
    unplayed = [each for each in theirs if each.status == "abandoned"]
    ready_at = ctx.now
    if theirs and (cooldown := ctx.policy.cooldown):
        ready_at = theirs[0].raised_at + cooldown
    if len(unplayed) >= _MOST_UNPLAYED:
        ready_at = max(ready_at, unplayed[_MOST_UNPLAYED - 1].raised_at + _UNPLAYED_TIME)
    if ready_at > ctx.now:
        raise NotAllowed(replies.cooldown(ready_at, inviting=False))


def invite(ctx: Context, club: Club, players: Sequence[str]) -> list[str]:
    """Those who may be pinged, if the person may invite anyone just now."""
    if len(players) > MOST_INVITED:
        raise BadInput(replies.too_many_invited(MOST_INVITED))
    inviter = people.person(ctx.db, ctx.user)
    if inviter.invited_others_at is not None:
        ready_at = inviter.invited_others_at + max(INVITE_COOLDOWN, ctx.policy.cooldown)
        if ready_at > ctx.now:
            raise NotAllowed(replies.cooldown(ready_at, inviting=True))
    inviter.invited_others_at = ctx.now
    people.PEOPLE.save(ctx.db, inviter)
    present = people.present(ctx.db, players, ctx.day_in(club).isoformat())
    return [each.id for each in present if each.id != ctx.user]


def suggest_a_club(ctx: Context, club: Club, *, raising: bool) -> Text:
    """Once, to someone in a distant zone or who raises a round in a second channel."""
    if club.channel is not None or club.first_round_at is None:
        return None
    latest = rounds.latest_played(ctx.db, club.id) if raising else None
    far = bool(ctx.request.zone) and hours_apart(club.zone, ctx.request.zone, ctx.now) >= _DISTANT
    if not (far or (latest and latest.channel != ctx.place.channel)) or notes.get(
        ctx.db, _SUGGESTED
    ):
        return None
    notes.put(ctx.db, _SUGGESTED, "yes")
    return replies.club_of_its_own(by_zone=far)


def _wanting_pings(ctx: Context, club: Club, raiser: str | None) -> list[str]:
    keen = [each.id for each in people.wanting_pings(ctx.db, club.id) if each.id != raiser]
    today = ctx.day_in(club)
    return [
        each.id
        for each in (people.present(ctx.db, keen, today.isoformat()) if keen else [])
        if today.weekday() in (each.office_days or club.hours.days)
    ]
