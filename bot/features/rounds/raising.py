"""Raising a round, and calling people to it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from secrets import token_hex
from zoneinfo import ZoneInfo

from bot.chat.message import Text
from bot.chat.request import Place
from bot.features.rounds import results
from bot.features.rounds.actions import CALL, CLOSE
from bot.features.rounds.open_round import OpenRound, terms_of
from bot.features.rounds.places import place_of
from bot.features.rounds.views import live, replies
from bot.features.rounds.views.live import MOST_LISTED
from bot.framework.context import Context
from games.refusal import BadInput, NotAllowed
from games.tea_game import cooldown
from games.tea_game.shuffle import new_secret
from storage import notes, outbox, people, rounds
from storage.clubs import Club
from storage.rounds import Round

MOST_INVITED = 20
_DISTANT, _SUGGESTED = 3, "suggested a club"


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
    """Opens a round. Returns it, and whoever did not fit in the live message's call."""
    called = list(dict.fromkeys([*invited, *_wanting_pings(ctx, club, raiser)]))
    secret = new_secret(club.rules.pack, ctx.rng)
    round = Round(0, club.id, *place, private, raiser, ctx.now, ctx.now + wait, secret)
    round.invited, round.terms = tuple(called[:MOST_LISTED]), terms_of(club)
    last, round = rounds.latest_raised(ctx.db, club.id), rounds.ROUNDS.add(ctx.db, round)
    if last and last.decided_by == "stalemate":
        results.refresh(ctx, last)
    ctx.set_timer(CLOSE, round.id, round.closes_at)
    open = OpenRound.of(ctx, round)
    open.post()
    return open, called[MOST_LISTED:]


def call(ctx: Context, round: Round, players: Sequence[str]) -> None:
    """Calls people in a message of its own, since an edit notifies nobody."""
    for start in range(0, len(players), MOST_LISTED):
        message = live.call(round, players[start : start + MOST_LISTED])
        ctx.show(CALL(round.id, token_hex(8)), message, place_of(round), expires_at=round.closes_at)


def stop_calling(ctx: Context, round: Round) -> None:
    for key in outbox.keys_under(ctx.db, CALL(round.id)):
        ctx.remove(key)


def check_cooldown(ctx: Context, club: Club) -> None:
    since = cooldown.counts_since(ctx.now, ctx.policy.cooldown)
    theirs = [
        cooldown.Raising(each.raised_at, each.status == "abandoned")
        for each in rounds.raised_since(ctx.db, club.id, ctx.user, since)
        if not ctx.is_from_the_future(each.raised_at)
    ]
    if (ready_at := cooldown.may_raise_at(theirs, ctx.policy.cooldown)) > ctx.now:
        raise NotAllowed(replies.cooldown(ready_at, inviting=False))


def invite(ctx: Context, club: Club, players: Sequence[str]) -> list[str]:
    """Returns those who may be pinged, if the person may invite anyone just now."""
    if len(players) > MOST_INVITED:
        raise BadInput(replies.too_many_invited(MOST_INVITED))
    inviter = ctx.get_person(ctx.user)
    ready_at = cooldown.may_invite_at(inviter.invited_others_at, ctx.policy.cooldown)
    if ready_at > ctx.now and not ctx.is_from_the_future(inviter.invited_others_at or 0):
        raise NotAllowed(replies.cooldown(ready_at, inviting=True))
    inviter.invited_others_at = ctx.now
    people.PEOPLE.save(ctx.db, inviter)
    present = people.present(ctx.db, players, ctx.day_in(club).isoformat())
    return [each.id for each in present if each.id != ctx.user]


def suggest_a_club(ctx: Context, club: Club, *, raising: bool) -> Text:
    """Suggests it once, to someone far away or who raises a round in a second channel."""
    if club.channel is not None or club.first_round_at is None:
        return None
    latest = rounds.latest_played(ctx.db, club.id, ctx.now) if raising else None
    far = bool(ctx.request.zone) and _hours_apart(club, ctx.request.zone, ctx.now) >= _DISTANT
    if not (far or (latest and latest.channel != ctx.place.channel)) or notes.get(
        ctx.db, _SUGGESTED
    ):
        return None
    notes.put(ctx.db, _SUGGESTED, "yes")
    return replies.club_of_its_own(by_zone=far)


def _hours_apart(club: Club, zone: str, now: float) -> float:
    """Nought if the zone is unknown."""
    try:
        ours, theirs = (datetime.fromtimestamp(now, each) for each in (club.tz, ZoneInfo(zone)))
    except (KeyError, ValueError, OSError):
        return 0
    return abs(ours.replace(tzinfo=None) - theirs.replace(tzinfo=None)) / timedelta(hours=1)


def _wanting_pings(ctx: Context, club: Club, raiser: str | None) -> list[str]:
    keen = [each.id for each in people.wanting_pings(ctx.db, club.id) if each.id != raiser]
    today = ctx.day_in(club)
    return [
        each.id
        for each in (people.present(ctx.db, keen, today.isoformat()) if keen else [])
        if today.weekday() in (each.office_days or club.hours.days) and not each.is_at_home(today)
    ]
