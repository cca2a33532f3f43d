"""Today at a glance."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from bot.chat.message import Button, Message, Text, When, line, say
from bot.features.fund.views import biscuits, book
from bot.features.help.actions import RULES_PAGE
from bot.features.people.views import Me, standing
from bot.features.reports.actions import SHARE, TODAY_PAGE
from bot.features.rounds.actions import DRAW, PRACTICE, SET_USUAL, SIGN
from bot.features.rounds.views.result import EXCUSES
from bot.language import _
from bot.language.wording import in_lines, paged, pages, who
from bot.reading.dates import spell_date
from bot.reading.zones import spell_zone
from games.tea_game.draws import JokerDay
from games.tea_game.whiteboard import Claim, Whiteboard

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.duties import Duty, Forfeit
    from storage.exemptions import Void
    from storage.ledger import Debt
    from storage.rounds import Round

SHARED = _("Shared.")
_MOST_DEBTS = 10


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
    message = paged(_heading(today), _glance(today), page, TODAY_PAGE.begun(), controls)
    return replace(
        message, small=(line((spell_date(today.day), " · ", spell_zone(today.club.zone))),)
    )


def shared(today: Today, by: str) -> Message:
    first, *more = pages(_glance(today))
    return say(
        _("{heading}, shared by {name}", heading=_heading(today), name=who(by)),
        *first,
        _("There's more: `/tea exemptions`") if more else None,
    )


def welcome_home() -> Message:
    return say(
        _("*Welcome to teabot*"),
        _("Type `/tea draw` in a channel to raise a round."),
        rows=[
            [
                RULES_PAGE.button(_("The rules"), 1),
                PRACTICE.button(_("Practice round")),
                SET_USUAL.form(),
            ]
        ],
    )


def home(today: Today, me: Me) -> Message:
    return say(
        _("*You*"),
        *standing(me),
        "",
        _heading(today),
        *_glance(today),
        rows=[
            [
                _tea(today),
                SIGN.button(_("Sign the whiteboard"), 0) if me.claim is Claim.MAY_SIGN else None,
                SET_USUAL.form(),
                *biscuits.buttons(today.duties, me.person.id, today.now)[:1],
                RULES_PAGE.button(_("The rules"), 1),
            ]
        ],
    )


def with_the_fund(opening: Message, club: Club, in_fund: int, debts: Sequence[Debt]) -> Message:
    return say(
        *opening.lines,
        "",
        _("*The fund holds {amount}*", amount=book.money(club, in_fund)),
        *(book.describe_debt(club, debt) for debt in debts[:_MOST_DEBTS]),
        rows=opening.rows,
    )


def _tea(today: Today) -> Button:
    return DRAW.button(
        _("Join the round") if today.open_round else _("A round of tea"), primary=True
    )


def _heading(today: Today) -> Text:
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
        None if dealers or safe else _("Nobody is safe: anyone can lose the next round."),
        *in_lines(_("No longer safe: "), voided),
        *in_lines(
            _("Owing a round as a forfeit: "), [who(each.player) for each in today.rounds_owed]
        ),
        *owed,
        _("A round is open, and closes {when}.", when=When(round.closes_at, "soon"))
        if round
        else None,
    ]
