"""Official players and guests, and what is decided about them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.chat.message import Button, Message, Text, When
from bot.features.fund.views.biscuits import OVERDUE_BUTTONS
from bot.features.governance.actions import (
    CHANGE_PLAYER,
    OVERDUE,
    OVERDUE_BISCUITS,
    PLAYERS_PAGE,
    WHO_HAS_LEFT,
)
from bot.framework.events import CLUB_PAGE
from bot.framework.pages import way_back
from bot.language import _
from bot.language.wording import in_lines, paged, who
from games.tea_game import forfeits
from games.tea_game.players import Player

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.duties import Duty
    from storage.people import Person
    from storage.votes import Vote

OBJECTED = _("They are held out until a majority admits them, and the vote is open.")
DONE = _("Done.")
NOT_YOURSELF = _("You can't bar yourself.")
BARRED_ALREADY = _("They are barred already.")
NOT_BARRED = _("They aren't barred.")
NEEDS_A_REASON = _("A forfeit needs a reason.")
NOT_OVERDUE = _("Those biscuits aren't overdue.")

_HEADINGS = {"official": _("Official"), "guest": _("Guests"), "held out": _("Held out")}
PENALTIES = {
    forfeits.ROUND: _("make the next round they join"),
    forfeits.BISCUITS: _("buy biscuits"),
    forfeits.EXEMPTION: _("lose their exemption"),
}


def listing(everyone: Sequence[Player], shut_out: Sequence[Person], page: int) -> Message:
    lines: list[Text] = []
    out = {each.id for each in shut_out}
    for standing, heading in _HEADINGS.items():
        listed = [who(p.id) for p in everyone if p.standing == standing and p.id not in out]
        lines += in_lines((heading, f" ({len(listed)}): "), listed)
    lines += in_lines(_("Barred: "), [who(each.id) for each in shut_out if each.barred])
    lines += in_lines(_("Have left: "), [who(each.id) for each in shut_out if each.departed])
    about = _(
        "Whoever plays in the club's first 14 days is official. A later guest is on their third "
        "day of play, unless someone objects."
    )
    lines = [*(lines or [_("Nobody has played yet.")]), about]
    return paged(
        _("*Players*"),
        lines,
        page,
        PLAYERS_PAGE.begun(),
        [CHANGE_PLAYER.form(), WHO_HAS_LEFT.form(), way_back(CLUB_PAGE())],
        is_a_page=True,
    )


def promoting(club: Club, vote: Vote) -> Text:
    name, guest = who(vote.proposer), who(vote.subject or "")
    return _("{name} proposes to make {guest} an official player.", name=name, guest=guest)


def promoted(player: str) -> Text:
    return _("{name} is now an official player.", name=who(player))


def added(admin: str, player: str) -> Text:
    return _("{admin} made {name} an official player.", admin=who(admin), name=who(player))


def removed(admin: str, player: str) -> Text:
    return _(
        "{admin} removed {name} from the official players.", admin=who(admin), name=who(player)
    )


def barred(admin: str, player: str) -> Text:
    return _("{admin} barred {name} from playing.", admin=who(admin), name=who(player))


def unbarred(admin: str, player: str) -> Text:
    return _("{admin} lifted the bar on {name}.", admin=who(admin), name=who(player))


@OVERDUE_BUTTONS.listen
def beside_overdue_biscuits(duty: Duty) -> Button:
    return OVERDUE.button(_("Propose a forfeit"), duty.id)


def accusing(club: Club, vote: Vote) -> Text:
    if not vote.reason:
        return _(
            "{name} proposes to give {accused} a forfeit: {penalty}.",
            name=who(vote.proposer),
            accused=who(vote.subject or "", ping=True),
            penalty=_penalty(vote),
        )
    return _(
        "{name} proposes to give {accused} a forfeit for “{reason}”: {penalty}.",
        name=who(vote.proposer),
        accused=who(vote.subject or "", ping=True),
        # Translators: the reason for a forfeit.
        reason=_("overdue biscuits") if vote.reason == OVERDUE_BISCUITS else vote.reason,
        penalty=_penalty(vote),
    )


def sentenced(vote: Vote, due_at: float | None) -> Text:
    name, penalty = who(vote.subject or "", ping=True), _penalty(vote)
    if due_at is None:
        return _("⚖️ A forfeit for {name}: {penalty}.", name=name, penalty=penalty)
    return _(
        "⚖️ A forfeit for {name}: {penalty}, by {when}.",
        name=name,
        penalty=penalty,
        when=When(due_at),
    )


def _penalty(vote: Vote) -> str:
    return PENALTIES.get(vote.value) or f"“{vote.value}”"
