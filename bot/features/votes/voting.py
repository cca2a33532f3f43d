"""The one vote mechanism. A feature adds each of its motions with `@motion`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.chat.message import Message, Text, say
from bot.chat.request import Place
from bot.features import days_off
from bot.features.votes import views
from bot.features.votes.actions import (
    BALLOT,
    LAPSE,
    REMIND,
    UNVOTE,
    VOTE,
    WITHDRAW,
)
from bot.framework.actions import MotionKind
from bot.framework.context import Context
from bot.framework.events import PERSON_LEFT
from bot.framework.gate import Gate
from bot.framework.registry import press, register, timer, undeliverable
from bot.language.wording import explain, is_person, who
from games.refusal import BadInput, NotAllowed, NothingToDo, Refusal
from games.tea_game import electorate as who_votes
from games.tea_game.votes import (
    RECEIPT_TIME,
    REMIND_AFTER_DAYS,
    VOTE_DAYS,
    Ballot,
    Count,
    Threshold,
    ayes_needed,
)
from storage import clubs, people, rounds, timers, votes
from storage.clubs import Club
from storage.timers import Timer
from storage.votes import Status, Vote

MOST_OPEN = 20
_REFUSED = ("failed", "lapsed")
_ANSWERS = {"yes": True, "no": False}

Describe = Callable[[Club, Vote], Text]
# Returns the announcement. If it no longer can be done, it refuses before it writes.
CarryOut = Callable[[Context, Club, Vote], Text]


class Motion(NamedTuple):
    threshold: Threshold
    describe: Describe
    carry_out: CarryOut
    is_receipt: bool


MOTIONS: dict[str, Motion] = {}


def motion(kind: MotionKind, describe: Describe) -> Callable[[CarryOut], CarryOut]:
    def declare(run: CarryOut) -> CarryOut:
        register(MOTIONS, kind, Motion(kind.threshold, describe, run, kind.is_receipt))
        return run

    return declare


def motion_by(
    ctx: Context,
    club: Club,
    kind: str,
    *,
    subject: str | None = None,
    target: int | None = None,
    amount: int | None = None,
    value: str = "",
    reason: str = "",
    people: tuple[str, ...] = (),
) -> Vote:
    vote = Vote(0, club.id, *ctx.place, ctx.user, kind, subject, target, amount, value, reason)
    vote.people = people
    return vote


def not_barred(ctx: Context, ids: Sequence[str]) -> list[str]:
    return [each.id for each in people.persons(ctx.db, ids).values() if not each.has_left]


def present(ctx: Context, club: Club, ids: Sequence[str]) -> list[str]:
    return [each.id for each in people.present(ctx.db, ids, ctx.day_in(club).isoformat())]


def electorate(ctx: Context, club: Club, *, with_guests: bool = False) -> list[str]:
    latest = rounds.latest_played(ctx.db, club.id, ctx.now)
    since = who_votes.lately_since(latest.turned_at if latest else None)
    played = people.played_since(ctx.db, club.id, since)
    voters, made_official = who_votes.electorate(played, ctx.now, with_guests=with_guests)
    people.PLAYERS.save_all(ctx.db, made_official, club.id)
    return present(ctx, club, voters)


def put(
    ctx: Context,
    vote: Vote,
    voters: Sequence[str],
    *,
    proposer_is_for: bool = True,
    about: str = "",
) -> Message:
    """Opens a vote. Proposing something counts as voting for it."""
    ctx.must_be_able_to_post()
    already = votes.open_in(ctx.db, vote.club)
    if any(_gist(each) == _gist(vote) for each in already):
        raise NothingToDo(views.ASKED_ALREADY if is_receipt(vote) else views.UNDER_WAY)
    if sum(_queue(each) == _queue(vote) for each in already) >= MOST_OPEN:
        raise NotAllowed(views.too_many(MOST_OPEN))
    if vote.subject and not vote.amount and ctx.get_person(vote.subject).departed:
        raise BadInput("{name} has left the club.", name=who(vote.subject))
    voters = not_barred(ctx, voters)
    vote.needed = ayes_needed(MOTIONS[vote.kind].threshold, len(voters))
    if len(voters) < vote.needed:
        raise NotAllowed(views.too_few_voters(vote.needed, len(voters)))
    vote.opened_at = ctx.now
    vote = votes.VOTES.add(ctx.db, vote)
    ballots = [
        Ballot(id, True if id == vote.proposer and proposer_is_for else None)
        for id in sorted(voters)
    ]
    votes.BALLOTS.save_all(ctx.db, ballots, vote.id)
    ctx.set_timer(LAPSE, vote.id, _deadline(ctx, vote))
    if not is_receipt(vote):
        halfway = days_off.working_days_on(ctx.get_club(vote.club), ctx.now, REMIND_AFTER_DAYS)
        ctx.set_timer(REMIND, vote.id, halfway)
    tally = Count(vote.needed, ballots)
    # A question for one person, who is pinged, need not trouble the channel.
    aside, place = _is_for_one(vote, tally), Place(vote.channel, vote.thread)
    _show(ctx, vote, tally, ctx.thread_in(place, about) if aside else None)
    _count(ctx, vote, tally)
    if tally.result():
        return say(views.PASSED_ALONE)
    return views.put(vote, is_a_favour=aside and not is_receipt(vote))


@press(VOTE)
@Gate(None)
def cast(ctx: Context, vote_id: int, answer: str) -> Message:
    if answer not in _ANSWERS:
        raise BadInput(views.YES_OR_NO)
    vote, tally = _open_vote(ctx, vote_id)
    is_for_one = _is_for_one(vote, tally)
    if is_for_one and ctx.user != vote.subject:
        raise NotAllowed(views.not_theirs_to_answer(vote))
    votes.BALLOTS.save(ctx.db, tally.cast(ctx.user, _ANSWERS[answer]), vote.id)
    _count(ctx, vote, tally)
    said = views.ANSWERED if is_for_one else views.VOTED[_ANSWERS[answer]]
    return say(said, replaces=True, quiet=ctx.place.channel == vote.channel)


@press(UNVOTE)
@Gate(None)
def take_back(ctx: Context, vote_id: int, answer: str) -> None:
    vote, tally = _open_vote(ctx, vote_id)
    if tally.ballot(ctx.user).aye is not _ANSWERS.get(answer):
        raise NothingToDo(views.NOT_YOUR_VOTE)
    votes.BALLOTS.save(ctx.db, tally.cast(ctx.user, None), vote.id)
    _count(ctx, vote, tally)


@press(WITHDRAW)
@Gate(None)
def withdraw(ctx: Context, vote_id: int) -> Message:
    vote = _open_vote(ctx, vote_id)[0]
    if vote.proposer != ctx.user and not ctx.is_admin:
        raise NotAllowed(views.NOT_THE_PROPOSER)
    end(ctx, vote, "withdrawn")
    return say(views.WITHDRAWN, quiet=True)


@timer(LAPSE)
def lapse(ctx: Context, due: Timer) -> None:
    vote, tally = _open_vote(ctx, due.subject)
    # A day off may have been added since it opened.
    if (deadline := _deadline(ctx, vote)) > ctx.now:
        ctx.set_timer(LAPSE, vote.id, deadline)
        _show(ctx, vote, tally)
    else:
        end(ctx, vote, "lapsed")


def _deadline(ctx: Context, vote: Vote) -> float:
    if is_receipt(vote):
        return vote.opened_at + RECEIPT_TIME
    return days_off.working_days_on(ctx.get_club(vote.club), vote.opened_at, VOTE_DAYS)


def closes_at(ctx: Context, vote: Vote) -> float:
    """A day off that has passed can be forgotten, so the timer has the last word."""
    set_for = timers.find(ctx.db, LAPSE, vote.id)
    return max(set_for.due if set_for else 0, _deadline(ctx, vote))


@undeliverable(BALLOT)
def withdraw_unseen(ctx: Context, vote_id: int) -> None:
    if (vote := votes.get(ctx.db, vote_id)) and vote.status == "open":
        end(ctx, vote, "withdrawn")


@PERSON_LEFT.listen
def leave_every_vote(ctx: Context, player: str) -> None:
    for club in clubs.every(ctx.db):
        for vote in votes.open_in(ctx.db, club.id):
            if ends_with(vote, player):
                end(ctx, vote, "withdrawn")
            elif not is_receipt(vote):
                strike_off(ctx, vote, player)


def ends_with(vote: Vote, leaver: str) -> bool:
    """A receipt's money has moved all the same, and the feature that asked knows what to do."""
    return not is_receipt(vote) and leaver in (vote.proposer, vote.subject, *vote.people)


def end(ctx: Context, vote: Vote, status: Status, why: Text = None) -> None:
    vote.status = status
    votes.VOTES.save(ctx.db, vote)
    ctx.cancel_timer(LAPSE, vote.id)
    ctx.cancel_timer(REMIND, vote.id)
    motion, tally = describe(ctx, vote), votes.count(ctx.db, vote)
    if not _is_for_one(vote, tally):
        ctx.amend(BALLOT(vote.id), views.ended(motion, vote, tally, why))
        return
    ended = views.question_ended(motion, vote, why, is_receipt=is_receipt(vote))
    ctx.amend(BALLOT(vote.id), ended)
    # An edit notifies nobody, and whoever asked one person is counting on a yes.
    is_news = status != "passed" if is_receipt(vote) else status in _REFUSED
    is_their_doing = ctx.asked and ctx.user == vote.proposer
    is_here = is_person(vote.proposer) and not ctx.get_person(vote.proposer).has_left
    if is_news and is_here and not is_their_doing:
        ctx.whisper(Place(vote.channel, vote.thread), vote.proposer, ended, direct=True)


def strike_off(ctx: Context, vote: Vote, voter: str) -> None:
    """Drops a voter who is gone for good, and whose silence would otherwise sink the vote."""
    tally = votes.count(ctx.db, vote)
    if voter not in tally.who(None):
        return
    votes.drop_ballot(ctx.db, vote.id, voter)
    tally.ballots.remove(tally.ballot(voter))
    tally.needed = vote.needed = ayes_needed(MOTIONS[vote.kind].threshold, len(tally.ballots))
    votes.VOTES.save(ctx.db, vote)
    _count(ctx, vote, tally)


def is_receipt(vote: Vote) -> bool:
    return MOTIONS[vote.kind].is_receipt


def _is_for_one(vote: Vote, tally: Count) -> bool:
    """Says whether it only asks one colleague something."""
    asked = [each.player for each in tally.ballots]
    return is_receipt(vote) or asked == [vote.subject] != [vote.proposer]


def _queue(vote: Vote) -> str | None:
    """Says whose limit a vote counts towards. A whole office can settle up on one day."""
    return vote.proposer if is_receipt(vote) else None


def _gist(vote: Vote) -> tuple[object, ...]:
    payer = vote.proposer if vote.amount else None
    return vote.kind, vote.subject, vote.target, vote.amount, vote.value.casefold(), payer


def _open_vote(ctx: Context, vote_id: int) -> tuple[Vote, Count]:
    vote = votes.get(ctx.db, vote_id)
    if vote is None or vote.status != "open":
        raise NothingToDo(views.HAS_ENDED)
    return vote, votes.count(ctx.db, vote)


def _count(ctx: Context, vote: Vote, tally: Count) -> None:
    if (passed := tally.result()) is None:
        _show(ctx, vote, tally)
    elif not passed:
        end(ctx, vote, "failed")
    else:
        carry_out(ctx, vote)


def carry_out(ctx: Context, vote: Vote, why: Text = None) -> None:
    # No longer open, so that carrying it out cannot end it a second time.
    vote.status = "passed"
    votes.VOTES.save(ctx.db, vote)
    try:
        news = MOTIONS[vote.kind].carry_out(ctx, ctx.get_club(vote.club), vote)
    except Refusal as refusal:
        end(ctx, vote, "overtaken", explain(refusal))
    else:
        end(ctx, vote, "passed", why)
        ctx.announce(say(news), Place(vote.channel, vote.thread), BALLOT(vote.id))


def describe(ctx: Context, vote: Vote) -> Text:
    return MOTIONS[vote.kind].describe(ctx.get_club(vote.club), vote)


def _show(ctx: Context, vote: Vote, tally: Count, under: str | None = None) -> None:
    motion = describe(ctx, vote)
    if _is_for_one(vote, tally):
        message = views.question(motion, vote, is_receipt=is_receipt(vote))
    else:
        threshold = MOTIONS[vote.kind].threshold
        message = views.open_vote(motion, vote, threshold, tally, closes_at(ctx, vote))
    place = Place(vote.channel, vote.thread)
    ctx.show(BALLOT(vote.id), ctx.sparing_the_away(message, place), place, under=under, live=True)
