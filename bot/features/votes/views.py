"""A vote, whatever it is about. `motion` is the sentence that proposes it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

from bot.chat.message import Bold, Button, Control, Message, Text, When, say
from bot.features.votes.actions import UNVOTE, VOTE, VOTES_PAGE, WITHDRAW
from bot.framework.events import CLUB_PAGE, Waiting
from bot.framework.pages import way_back
from bot.framework.signals import Signal
from bot.language import _, ngettext
from bot.language.wording import names
from games.tea_game.votes import VOTE_TIME, Count, Threshold

if TYPE_CHECKING:
    from storage.votes import Vote

# The features above add the forms by which their motions are proposed.
PROPOSAL_FORMS: Signal[[], Sequence[Control]] = Signal()

UNDER_WAY = _("That is being voted on already.")
PUT = _("Put to the vote.")
PASSED_ALONE = _("Passed: yours was the only vote needed.")
NONE_WAITING = _("No vote is waiting for yours.")
YES_OR_NO = _("A vote is yes or no.")
VOTED = {True: _("You voted yes."), False: _("You voted no.")}
NOT_YOUR_VOTE = _("That isn't how you voted.")
NOT_THE_PROPOSER = _("Only whoever proposed it, or a server admin, can withdraw it.")
WITHDRAWN = _("Withdrawn.")
HAS_ENDED = _("That vote has ended.")

_MOST_NAMED = 15
_ENDINGS = {
    "passed": _("Passed."),
    "failed": _("Not passed."),
    "lapsed": _("Not passed: 48 hours ran out."),
    "withdrawn": WITHDRAWN,
    "overtaken": _("Overtaken by events."),
}


def open_vote(motion: Text, vote: Vote, threshold: Threshold, tally: Count) -> Message:
    when = When(vote.opened_at + VOTE_TIME)
    if threshold == "everyone":
        needs = _("It needs every voter's yes, by {when}.", when=when)
    elif threshold == "anyone":
        needs = _("It needs one other player's nod, by {when}.", when=when)
    else:
        needs = _(
            "It needs {n} of the {all} voters, by {when}.",
            n=vote.needed,
            all=len(tally.ballots),
            when=when,
        )
    return say(
        ("🗳️ ", motion),
        needs,
        *_sides(tally),
        _("Still to vote: {names}", names=names(tally.who(None), 2 * _MOST_NAMED)),
        rows=[[*_ballot(vote), WITHDRAW.button(_("Withdraw"), vote.id)]],
        reactions={
            emoji: (VOTE(vote.id, answer), UNVOTE(vote.id, answer))
            for emoji, answer in (("👍", "yes"), ("👎", "no"))
        },
    )


def ended(motion: Text, vote: Vote, tally: Count, why: Text) -> Message:
    return say(("🗳️ ", motion), (Bold(_ENDINGS[vote.status]), why and (" ", why)), *_sides(tally))


def waiting(motion: Text, vote: Vote, in_all: int) -> Waiting:
    more = (" ", _("{n} more after it.", n=in_all - 1)) if in_all > 1 else None
    return Waiting(("🗳️ ", motion, more), _ballot(vote, primary=False))


def page(waiting: Waiting | None) -> Message:
    proposals = [*chain(*PROPOSAL_FORMS.send()), way_back(CLUB_PAGE())]
    text, ballot = waiting or (NONE_WAITING, ())
    return say(text, rows=[ballot, proposals], page=VOTES_PAGE())


def too_many(most: int) -> str:
    return _("{n} votes are open, which is the limit. Finish some first.", n=most)


def too_few_voters(needed: int, voters: int) -> str:
    return ngettext(
        "That needs {n} vote, and only {voters} could vote just now.",
        "That needs {n} votes, and only {voters} could vote just now.",
        needed,
        voters=voters,
    )


def _ballot(vote: Vote, *, primary: bool = True) -> list[Button]:
    return [
        VOTE.button(_("Yes"), vote.id, "yes", primary=primary),
        VOTE.button(_("No"), vote.id, "no"),
    ]


def _sides(tally: Count) -> list[Text]:
    ayes, noes = tally.who(True), tally.who(False)
    return [
        _("Yes ({n}): {names}", n=len(ayes), names=names(ayes, _MOST_NAMED)) if ayes else None,
        _("No ({n}): {names}", n=len(noes), names=names(noes, _MOST_NAMED)) if noes else None,
    ]
