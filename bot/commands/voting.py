"""The one vote mechanism. Each family of commands adds its motions to MOTIONS."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.chat.message import Bold, Button, Message, Text, When, say
from bot.chat.request import Place
from bot.chat.wording import cmd, count, names, who
from bot.framework.context import Context
from bot.framework.registry import command, press, timer, undeliverable
from games.refusal import BadInput, NotAllowed, NothingToDo, Refusal
from games.tea_game import players
from games.tea_game.votes import VOTE_TIME, Ballot, Count, Threshold, ayes_needed
from storage import people, rounds, votes
from storage.timers import Timer
from storage.votes import Status, Vote

MOST_OPEN = 20
_MOST_NAMED = 15
_ANSWERS = {"yes": True, "no": False}
_ENDINGS: dict[Status, str] = {
    "passed": "Passed.",
    "failed": "Not passed.",
    "lapsed": "Not passed: 48 hours ran out.",
    "withdrawn": "Withdrawn.",
    "overtaken": "Overtaken by events.",
}


class Motion(NamedTuple):
    threshold: Threshold
    # Completes "Ann proposes to …".
    describe: Callable[[Context, Vote], Text]
    # Returns the announcement. If it no longer can be done, it refuses before it writes.
    carry_out: Callable[[Context, Vote], Text]


MOTIONS: dict[str, Motion] = {}


def motion_by(
    ctx: Context,
    kind: str,
    *,
    subject: str | None = None,
    target: int | None = None,
    amount: int | None = None,
    value: str = "",
    reason: str = "",
) -> Vote:
    return Vote(0, ctx.club.id, *ctx.place, ctx.user, kind, subject, target, amount, value, reason)


def not_barred(ctx: Context, ids: Sequence[str]) -> list[str]:
    return [each.id for each in people.persons(ctx.db, ids).values() if not each.barred]


def present(ctx: Context, ids: Sequence[str]) -> list[str]:
    return [each.id for each in people.present(ctx.db, ids, ctx.today.isoformat())]


def electorate(ctx: Context, *, with_guests: bool = False) -> list[str]:
    latest = rounds.latest_played(ctx.db, ctx.club.id)
    if latest is None or latest.turned_at is None:
        raise NothingToDo("There are no votes until the club has played a round. Try `/tea draw`.")
    since = latest.turned_at - players.VOTING_DAYS * players.DAY
    recent = people.played_since(ctx.db, ctx.club.id, since)
    had_officials = any(each.standing == "official" for each in recent)
    voters = players.voters(recent)
    if not had_officials:
        people.PLAYERS.save_all(ctx.db, voters, ctx.club.id)
    guests = players.affected_guests(recent, ctx.now) if with_guests else []
    return present(ctx, [each.id for each in voters + guests])


def put(
    ctx: Context, vote: Vote, voters: Sequence[str], *, proposer_is_for: bool = True
) -> Message:
    """Open a vote. Proposing something counts as voting for it."""
    ctx.must_be_able_to_post()
    already = votes.open_in(ctx.db, vote.club)
    if any(_gist(each) == _gist(vote) for each in already):
        raise NothingToDo("That is being voted on already.")
    if len(already) >= MOST_OPEN:
        raise NotAllowed(f"{MOST_OPEN} votes are open, which is the limit. Finish some first.")
    vote.needed = ayes_needed(MOTIONS[vote.kind].threshold, len(voters))
    if len(voters) < vote.needed:
        raise NotAllowed(
            f"That needs {count(vote.needed, 'vote')}, and only {len(voters)} could vote just now."
        )
    vote.opened_at = ctx.now
    vote = votes.VOTES.add(ctx.db, vote)
    ballots = [
        Ballot(id, True if id == vote.proposer and proposer_is_for else None)
        for id in sorted(voters)
    ]
    votes.BALLOTS.save_all(ctx.db, ballots, vote.id)
    ctx.set_timer("vote", vote.id, ctx.now + VOTE_TIME)
    tally = Count(vote.needed, ballots)
    _show(ctx, vote, tally)
    _count(ctx, vote, tally)
    return say("Passed: yours was the only vote needed." if tally.result() else "Put to the vote.")


@command("club votes", "The open votes that are waiting for yours.", aliases=("votes", "vote"))
def still_to_vote(ctx: Context) -> Message:
    """A vote's own message can scroll away, or be in a channel that a voter is not in."""
    waiting = [
        vote
        for vote in votes.open_in(ctx.db, ctx.club.id)
        if ctx.user in votes.count(ctx.db, vote).who(None)
    ]
    if not waiting:
        return say("No vote is waiting for yours.")
    more = (f"There are {len(waiting)}. For the next: ", cmd("club votes"))
    return say(_motion(ctx, waiting[0]), more if waiting[1:] else None, rows=[_ballot(waiting[0])])


@press("vote")
def cast(ctx: Context, vote_id: int, answer: str) -> Message:
    if answer not in _ANSWERS:
        raise BadInput("A vote is yes or no.")
    vote, tally = _open_vote(ctx, vote_id)
    votes.BALLOTS.save(ctx.db, tally.cast(ctx.user, _ANSWERS[answer]), vote.id)
    _count(ctx, vote, tally)
    return say(f"You voted {answer}.")


@press("unvote")
def take_back(ctx: Context, vote_id: int, answer: str) -> None:
    vote, tally = _open_vote(ctx, vote_id)
    if tally.ballot(ctx.user).aye is not _ANSWERS.get(answer):
        raise NothingToDo("That isn't how you voted.")
    votes.BALLOTS.save(ctx.db, tally.cast(ctx.user, None), vote.id)
    _count(ctx, vote, tally)


@press("withdraw")
def withdraw(ctx: Context, vote_id: int) -> Message:
    vote, _ = _open_vote(ctx, vote_id)
    if vote.proposer != ctx.user and not ctx.is_admin:
        raise NotAllowed("Only whoever proposed it, or a server admin, can withdraw it.")
    end(ctx, vote, "withdrawn")
    return say("Withdrawn.")


@timer("vote")
def lapse(ctx: Context, due: Timer) -> None:
    end(ctx, _open_vote(ctx, due.subject)[0], "lapsed")


@undeliverable("vote")
def withdraw_unseen(ctx: Context, vote_id: int) -> None:
    if (vote := votes.get(ctx.db, vote_id)) and vote.status == "open":
        end(ctx, vote, "withdrawn")


def end(ctx: Context, vote: Vote, status: Status, why: str | None = None) -> None:
    ctx.enter(vote.club)
    vote.status = status
    votes.VOTES.save(ctx.db, vote)
    ctx.cancel_timer("vote", vote.id)
    ending = (Bold(_ENDINGS[status]), f" {why}" if why else None)
    ctx.amend(
        f"vote:{vote.id}", say(_motion(ctx, vote), ending, *_sides(votes.count(ctx.db, vote)))
    )


def strike_off(ctx: Context, vote: Vote, voter: str) -> None:
    """For a voter who is gone for good, and whose silence would otherwise sink the vote."""
    tally = votes.count(ctx.db, vote)
    if voter not in tally.who(None):
        return
    votes.drop_ballot(ctx.db, vote.id, voter)
    tally.ballots.remove(tally.ballot(voter))
    tally.needed = vote.needed = ayes_needed(MOTIONS[vote.kind].threshold, len(tally.ballots))
    votes.VOTES.save(ctx.db, vote)
    _count(ctx, vote, tally)


def _gist(vote: Vote) -> tuple[object, ...]:
    payer = vote.proposer if vote.amount else None
    return vote.kind, vote.subject, vote.target, vote.amount, vote.value.casefold(), payer


def _open_vote(ctx: Context, vote_id: int) -> tuple[Vote, Count]:
    vote = votes.get(ctx.db, vote_id)
    if vote is None or vote.status != "open":
        raise NothingToDo("That vote has ended.")
    ctx.enter(vote.club)
    return vote, votes.count(ctx.db, vote)


def _count(ctx: Context, vote: Vote, tally: Count) -> None:
    if (passed := tally.result()) is None:
        _show(ctx, vote, tally)
    elif not passed:
        end(ctx, vote, "failed")
    else:
        # No longer open, so that carrying it out cannot end it a second time.
        vote.status = "passed"
        votes.VOTES.save(ctx.db, vote)
        try:
            news = MOTIONS[vote.kind].carry_out(ctx, vote)
        except Refusal as refusal:
            end(ctx, vote, "overtaken", str(refusal))
        else:
            end(ctx, vote, "passed")
            ctx.announce(say(news), Place(vote.channel, vote.thread))


def _motion(ctx: Context, vote: Vote) -> Text:
    return "🗳️ ", who(vote.proposer), " proposes to ", MOTIONS[vote.kind].describe(ctx, vote), "."


def _ballot(vote: Vote) -> list[Button]:
    return [Button("Yes", f"vote:{vote.id}:yes", primary=True), Button("No", f"vote:{vote.id}:no")]


def _sides(tally: Count) -> list[Text]:
    sides = (("Yes", tally.who(True)), ("No", tally.who(False)))
    return [(f"{label} ({len(side)}): ", names(side, _MOST_NAMED)) for label, side in sides if side]


def _show(ctx: Context, vote: Vote, tally: Count) -> None:
    needs = {"everyone": "every voter's yes", "anyone": "one other player's nod"}.get(
        MOTIONS[vote.kind].threshold, f"{vote.needed} of the {len(tally.ballots)} voters"
    )
    message = say(
        _motion(ctx, vote),
        (f"It needs {needs}, by ", When(vote.opened_at + VOTE_TIME), "."),
        *_sides(tally),
        ("Still to vote: ", names(tally.who(None), 2 * _MOST_NAMED)),
        rows=[[*_ballot(vote), Button("Withdraw", f"withdraw:{vote.id}")]],
        reactions={
            emoji: (f"vote:{vote.id}:{answer}", f"unvote:{vote.id}:{answer}")
            for emoji, answer in (("👍", "yes"), ("👎", "no"))
        },
    )
    ctx.show(f"vote:{vote.id}", message, Place(vote.channel, vote.thread), live=True)
