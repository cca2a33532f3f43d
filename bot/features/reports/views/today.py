"""Today at a glance."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from bot.chat.message import Button, Message, Text, When, line, say
from bot.features.fund.views import biscuits
from bot.features.help.actions import RULES_PAGE
from bot.features.reports.actions import SHARE, TODAY_PAGE
from bot.features.rounds.actions import DRAW
from bot.features.rounds.views.result import EXCUSES
from bot.language import _, formats
from bot.language.wording import in_lines, names, paged, pages, who
from bot.reading.zones import spell_zone
from games.tea_game.draws import JokerDay
from games.tea_game.whiteboard import Claim, Whiteboard

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.duties import Duty, Forfeit
    from storage.exemptions import Void
    from storage.rounds import Round

_NOBODY_SAFE = _("Nobody is safe: anyone can lose the next round.")


class Today(NamedTuple):
    club: Club
    now: float
    day: date
    open_round: Round | None
    board: Whiteboard
    jokers: JokerDay
    voided: list[Void]
    rounds_owed: list[Forfeit]
    duties: list[Duty]


def private(today: Today, me: str, page: int) -> Message:
    controls = [
        _tea(today),
        SHARE.button(_("Share")),
        *biscuits.buttons(today.duties, me, today.now),
    ]
    if today.club.first_round_at is None:
        controls.append(RULES_PAGE.button(_("How it works"), 1))
    message = paged(_heading(), _glance(today), page, TODAY_PAGE.begun(), controls)
    return replace(
        message, small=(line((formats.day(today.day), " · ", spell_zone(today.club.zone))),)
    )


def shared(today: Today, by: str) -> Message:
    first, *more = pages(_glance(today))
    return say(
        _("{heading}, shared by {name}", heading=_heading(), name=who(by)),
        *first,
        _("There's more: `/tea exemptions`") if more else None,
    )


def in_brief(board: Whiteboard, jokers: JokerDay) -> list[Text]:
    def claiming(claim: Claim) -> list[str]:
        return [each for each in board.exemptions if board.claim(each) is claim]

    dealers, unsigned = claiming(Claim.GOOD), claiming(Claim.MAY_SIGN)
    lucky = [each for each in jokers.drawn if jokers.protects(each)]
    return [
        _heading(),
        _("Dealing, so safe next round: {names}", names=names(dealers, 8)) if dealers else None,
        _("Safe after signing the whiteboard: {names}", names=names(unsigned, 8))
        if unsigned
        else None,
        (_("🃏 Drew a Joker, so safe all day: "), names(lucky, 8)) if lucky else None,
        None if dealers or unsigned or lucky else _NOBODY_SAFE,
    ]


def _tea(today: Today) -> Button:
    return DRAW.button(
        _("Join the round") if today.open_round else _("A round of tea"), primary=True
    )


def _heading() -> Text:
    return _("*Who is safe today*")


def _dealer(board: Whiteboard, player: str) -> Text:
    held, claim, name = board.exemptions[player], board.claim(player), who(player)
    if claim is Claim.LATE:
        return _(
            "{name} made tea but hadn't signed in time, so draws if the open round is played.",
            name=name,
        )
    if claim is Claim.MAY_SIGN:
        return _(
            "{name} made tea, and is safe for one round after signing the whiteboard.", name=name
        )
    if held.round is None:
        return _("{name} deals by the office's own whiteboard, and is safe next round.", name=name)
    if held.signed:
        return _(
            "{name} made tea and signed, so deals the next round and is safe in it.", name=name
        )
    excuse = EXCUSES[held.excuse or "whiteboard off"]
    return _(
        "{name} made tea, so deals the next round and is safe in it, unsigned, {excuse}.",
        name=name,
        excuse=excuse,
    )


def _glance(today: Today) -> list[Text]:
    board, jokers, round = today.board, today.jokers, today.open_round
    voided = [
        _("{name} (didn't sign the whiteboard in time)", name=who(void.player))
        if void.round
        else _("{name} (a forfeit)", name=who(void.player))
        for void in today.voided
    ]
    voided += [
        _("{name} (drew another Joker)", name=who(player))
        for player, drawn in jokers.drawn.items()
        if drawn > 1
    ]
    dealers = [_dealer(board, player) for player in board.exemptions]
    safe = [who(player) for player in jokers.drawn if jokers.protects(player)]
    owed = [_("Biscuits: {duty}", duty=biscuits.describe(each, today.now)) for each in today.duties]
    return [
        *dealers,
        *in_lines(_("🃏 Drew a Joker, so safe all day: "), safe),
        None if dealers or safe else _NOBODY_SAFE,
        *in_lines(_("No longer safe: "), voided),
        *in_lines(
            _("Owing a round as a forfeit: "), [who(each.player) for each in today.rounds_owed]
        ),
        *owed,
        _("A round is open, and closes {when}.", when=When(round.closes_at, "soon"))
        if round
        else None,
    ]
