"""A round's live message, from raising to closing, and the calls to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.chat.message import Menu, Message, Text, When, say
from bot.features.rounds.actions import CUP, JOIN, LEAVE, PRACTICE, REVEAL, VOLUNTEER
from bot.language import _, ngettext
from bot.language.formats import listed
from bot.language.wording import names, who
from games.tea_game.fan import Fan
from games.tea_game.shuffle import hash_of
from games.tea_game.whiteboard import Claim, Whiteboard

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.rounds import Round

TEA = "🍵"
DRINKS = ((_("Tea"), "tea"), (_("Coffee"), "coffee"))
MOST_LISTED = 50

TOO_FEW = _("It takes two.")
EVERYONE_LEFT = _("Everyone left.")
UNPOSTED = _("It could not be posted.")


def message(club: Club, round: Round, fan: Fan, board: Whiteboard) -> Message:
    number, players = club.last_number + 1, [each.player for each in fan.entrants]
    dealers = listed((_dealer(board, player) for player in board.exemptions), 10)
    return say(
        _(
            "🍵 *Round {n}:* {raiser} wants tea. Pick a card to join; the lowest makes it.",
            n=number,
            raiser=who(round.raiser),
        )
        if round.raiser
        else _(
            "🍵 *Round {n}:* It's time for tea. Pick a card to join; the lowest makes it.", n=number
        ),
        _("The cards turn {when}.", when=When(round.closes_at, "soon")),
        _("Dealers: {names}", names=dealers) if board.exemptions else _("No dealer, so I deal."),
        _("In ({n}): {names}", n=len(players), names=names(players, MOST_LISTED))
        if players
        else _("In (0): nobody yet"),
        _maker(fan),
        _agreement(round, fan),
        _("Calling {names}", names=names(round.invited, MOST_LISTED, ping=True))
        if round.invited
        else None,
        zone_note(club) if club.first_round_at is None else None,
        hash_line(round),
        rows=[
            [
                JOIN.button(_("Pick a card"), round.id, primary=True),
                LEAVE.button(_("Leave"), round.id),
                VOLUNTEER.button(_("Volunteer"), round.id),
                REVEAL.button(_("Reveal"), round.id),
                Menu(_("Drink"), CUP.begun(round.id), DRINKS),
            ]
        ],
        reactions={TEA: (JOIN(round.id), LEAVE(round.id))},
    )


def closed(club: Club, round: Round, players: int, *, first: bool) -> Message:
    return say(
        ngettext(
            "🍵 Round {number} is closed, with {n} player.",
            "🍵 Round {number} is closed, with {n} players.",
            players,
            number=round.number,
        ),
        zone_note(club) if first else None,
        hash_line(round),
    )


def abandoned(why: Text, *, offer_practice: bool) -> Message:
    return say(
        _("🍵 No tea this time. {why} The round is abandoned, and changes nothing.", why=why),
        rows=[[PRACTICE.button(_("Practice round")) if offer_practice else None]],
    )


def call(round: Round, players: Sequence[str]) -> Message:
    called, closes = names(players, MOST_LISTED, ping=True), When(round.closes_at, "soon")
    return say(_("🍵 {names}: tea? The cards turn {when}.", names=called, when=closes))


def hash_line(round: Round) -> Text:
    return _("Shuffle hash: `{hash}`", hash=hash_of(round.secret))


def zone_note(club: Club) -> Text:
    """For the club's first round."""
    return _(
        "Days here run on {zone} time. To change that: `/tea settings zone Europe/London`",
        zone=club.zone,
    )


def _dealer(board: Whiteboard, player: str) -> Text:
    if (claim := board.claim(player)) is Claim.MAY_SIGN:
        return _("{name} (yet to sign)", name=who(player))
    if claim is Claim.LATE:
        return _(
            "{name} (signed too late or not at all, so draws if this round is played)",
            name=who(player),
        )
    return who(player)


def _maker(fan: Fan) -> Text:
    if (maker := fan.maker()) is None:
        return None
    if maker.forfeit is None:
        return _(
            "{name} has volunteered, so no cards will be turned. Join to get a cup.",
            name=who(maker.player),
        )
    return _(
        "{name} owes this round as a forfeit, so no cards will be turned. Join to get a cup.",
        name=who(maker.player),
    )


def _agreement(round: Round, fan: Fan) -> Text:
    raiser = fan.find(round.raiser or "")
    waiting = [each.player for each in fan.entrants if not each.agreed]
    if raiser is None or not raiser.agreed or not waiting:
        return None
    return _(
        "{raiser} would reveal now. To agree, press Reveal: {names}",
        raiser=who(raiser.player),
        names=names(waiting),
    )
