"""A vote, whatever it is about. `motion` is the sentence that proposes it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

from bot.chat.message import Bold, Button, ChannelName, Control, Message, Text, When, say
from bot.features.votes.actions import BALLOTS_PAGE, UNVOTE, VOTE, VOTES_PAGE, WITHDRAW
from bot.framework.events import CLUB_PAGE, Waiting
from bot.framework.pages import way_back
from bot.framework.signals import Signal
from bot.language import _, ngettext
from bot.language.wording import link, names, who
from games.tea_game.votes import Count, Threshold

if TYPE_CHECKING:
    from storage.outbox import OutboxEntry
    from storage.votes import Vote

# The features above add the forms by which their motions are proposed.
PROPOSAL_FORMS: Signal[[], Sequence[Control]] = Signal()

UNDER_WAY = _("That is being voted on already.")
ASKED_ALREADY = _("A payment of that amount is already waiting to be confirmed.")
PASSED_ALONE = _("Passed: yours was the only vote needed.")
NONE_WAITING = _("No vote is waiting for yours.")
YES_OR_NO = _("A vote is yes or no.")
VOTED = {True: _("You voted yes."), False: _("You voted no.")}
ANSWERED = _("Thank you.")
NOT_YOUR_VOTE = _("That isn't how you voted.")
NOT_THE_PROPOSER = _("Only whoever proposed it, or a server admin, can withdraw it.")
WITHDRAWN = _("Withdrawn.")
HAS_ENDED = _("That vote has ended.")

_MOST_NAMED, _FEW = 40, 3
_TITLE, _A_VOTE = _("Vote"), _("A vote")
_MARKS = {True: "🧾 ", False: "🤝 "}
_ENDINGS = {
    "passed": _("Passed."),
    "failed": _("Not passed."),
    "lapsed": _("Not passed: two working days ran out."),
    "withdrawn": WITHDRAWN,
    # Translators: a vote has ended, as it no longer applies.
    "overtaken": _("Overtaken by events."),
}

_FAVOUR_ENDINGS = {
    "passed": _("Agreed."),
    "failed": _("The answer is no, so nothing has changed."),
    "lapsed": _("There was no answer in time, so nothing has changed."),
    "withdrawn": _("No longer asked."),
}
_RECEIPT_ENDINGS = {
    "passed": _("Confirmed."),
    "failed": _("Not confirmed, so it isn't in the book."),
    "lapsed": _("Not answered in time, so it isn't in the book."),
    "withdrawn": _("Cancelled, so it isn't in the book."),
    "overtaken": _("Not entered."),
}


def open_vote(
    motion: Text, vote: Vote, threshold: Threshold, tally: Count, closes_at: float
) -> Message:
    when, waiting = When(closes_at), tally.who(None)
    if threshold == "everyone":
        needs = ngettext(
            "It needs one yes, by {when}.",
            "It needs a yes from all {n} voters, by {when}.",
            len(tally.ballots),
            when=when,
        )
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
        _counts(tally),
        _("Waiting for {names}.", names=names(waiting))
        if len(waiting) <= _FEW
        else _("{n} have yet to vote.", n=len(waiting)),
        title=_TITLE,
        rows=[[*ballot(vote), _more(vote)]],
        reactions={
            emoji: (VOTE(vote.id, answer), UNVOTE(vote.id, answer))
            for emoji, answer in (("👍", "yes"), ("👎", "no"))
        },
    )


def reminder(
    motion: Text, vote: Vote, closes_at: float, shown: OutboxEntry | None, more: int
) -> Message:
    return say(
        ("🗳️ ", motion, (" ", _("{n} more after it.", n=more)) if more else None),
        _(
            "{vote} in {channel} is waiting for yours, until {when}. Type `/tea` there to answer.",
            vote=link(shown, _A_VOTE),
            channel=ChannelName(vote.channel),
            when=When(closes_at),
        ),
    )


def ended(motion: Text, vote: Vote, tally: Count, why: Text) -> Message:
    ending = Bold(_ENDINGS[vote.status]), why and (" ", why)
    return say(("🗳️ ", motion), ending, _counts(tally), title=_TITLE, rows=[[_more(vote)]])


def question(motion: Text, vote: Vote, *, is_receipt: bool) -> Message:
    """Shows what only one person is asked: whether money changed hands, or a favour."""
    return say((_MARKS[is_receipt], motion), title=_TITLE, rows=[[*ballot(vote), _more(vote)]])


def question_ended(motion: Text, vote: Vote, why: Text, *, is_receipt: bool) -> Message:
    endings = _ENDINGS | (_RECEIPT_ENDINGS if is_receipt else _FAVOUR_ENDINGS)
    ending = Bold(endings[vote.status]), why and (" ", why)
    return say((_MARKS[is_receipt], motion), ending, title=_TITLE)


def not_theirs_to_answer(vote: Vote) -> str:
    return _("Only {name} can answer that.", name=who(vote.subject or ""))


def put(vote: Vote, *, is_a_favour: bool) -> Message:
    if is_a_favour:
        words = _(
            "I've asked {name}. Nothing changes until they say yes.", name=who(vote.subject or "")
        )
        return say(words, rows=[[_withdraw(vote)]])
    return say(_("Put to the vote."), rows=[[_withdraw(vote)]], quiet=True)


def ballots(motion: Text, vote: Vote, tally: Count, me: str, *, may_withdraw: bool) -> Message:
    is_open, waiting = vote.status == "open", names(tally.who(None), _MOST_NAMED)
    answers = ballot(vote) if me in tally.who(None) else []
    return say(
        ("🗳️ ", motion),
        *_sides(tally),
        _("Still to vote: {names}", names=waiting) if is_open else _ENDINGS[vote.status],
        rows=[[*answers, _withdraw(vote) if may_withdraw else None]] if is_open else [],
        page=BALLOTS_PAGE(vote.id),
    )


def waiting(motion: Text, vote: Vote, in_all: int) -> Waiting:
    more = (" ", _("{n} more after it.", n=in_all - 1)) if in_all > 1 else None
    return Waiting(("🗳️ ", motion, more), ballot(vote, primary=False))


def page(waiting: Waiting | None) -> Message:
    proposals = [*chain(*PROPOSAL_FORMS.send()), way_back(CLUB_PAGE())]
    text, answers = waiting or (NONE_WAITING, ())
    return say(text, rows=[answers, proposals], page=VOTES_PAGE())


def too_many(most: int) -> str:
    return _("{n} votes are open, which is the limit. Finish some first.", n=most)


def too_few_voters(needed: int, voters: int) -> str:
    return ngettext(
        "That needs {n} vote, and only {voters} could vote just now.",
        "That needs {n} votes, and only {voters} could vote just now.",
        needed,
        voters=voters,
    )


def ballot(vote: Vote, *, primary: bool = True) -> list[Button]:
    return [
        VOTE.button(_("Yes"), vote.id, "yes", primary=primary),
        VOTE.button(_("No"), vote.id, "no"),
    ]


def _more(vote: Vote) -> Button:
    return BALLOTS_PAGE.button(_("More"), vote.id)


def _withdraw(vote: Vote) -> Button:
    return WITHDRAW.button(_("Withdraw"), vote.id)


def _counts(tally: Count) -> Text:
    return _("Votes: {yes} yes, {no} no.", yes=len(tally.who(True)), no=len(tally.who(False)))


def _sides(tally: Count) -> list[Text]:
    ayes, noes = tally.who(True), tally.who(False)
    return [
        _("Yes ({n}): {names}", n=len(ayes), names=names(ayes, _MOST_NAMED)) if ayes else None,
        _("No ({n}): {names}", n=len(noes), names=names(noes, _MOST_NAMED)) if noes else None,
    ]
