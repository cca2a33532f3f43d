"""A round's live message, from raising to closing, and the calls to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.chat.message import Button, Menu, Message, Text, When, say
from bot.features.rounds.actions import CUP, JOIN, LEAVE, MORE, PRACTICE, REVEAL
from bot.language import _, ngettext
from bot.language.wording import names, who
from bot.reading.zones import spell_zone
from games.tea_game.fan import Entrant, Fan
from games.tea_game.shuffle import hash_of
from games.tea_game.whiteboard import Whiteboard

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.rounds import Round

TEA = "🍵"
DRINKS = ((_("Tea"), "tea"), (_("Coffee"), "coffee"))
MOST_LISTED = 50
_MOST_IN, _MOST_DEALERS = 20, 5

TOO_FEW = _("It takes two.")
EVERYONE_LEFT = _("Everyone left.")
UNPOSTED = _("It could not be posted.")


def message(club: Club, round: Round, fan: Fan, board: Whiteboard) -> Message:
    maker, closes = fan.maker(), When(round.closes_at, "soon")
    players, agreement = [each.player for each in fan.entrants], _agreement(round, fan)
    return say(
        _("In: {names}", names=names(players, _MOST_IN)) if players else _("Nobody is in yet."),
        None if maker else safe_dealers(board),
        _("The round closes {when}, with no cards turned.", when=closes)
        if maker
        else _("Cards are turned {when}.", when=closes),
        agreement,
        _("Calling {names}", names=names(round.invited, MOST_LISTED, ping=True))
        if round.invited
        else None,
        headline=_made_by(club, maker) if maker else _headline(club, round),
        small=[seal(round)],
        rows=[
            [
                JOIN.button(_("Pick a card"), round.id, primary=True),
                REVEAL.button(_("Reveal"), round.id) if agreement else None,
                more_button(round),
                None if club.chore else Menu(_("Drink"), CUP.begun(round.id), DRINKS),
            ]
        ],
        reactions={TEA: (JOIN(round.id), LEAVE(round.id))},
    )


def more_button(round: Round) -> Button:
    return MORE.button(_("More"), round.id)


def drink_name(drink: str) -> str:
    """The menu's own two are translated, and anybody's words are not."""
    return next((label for label, value in DRINKS if label == drink), drink)


def _headline(club: Club, round: Round) -> Text:
    if club.chore:
        return _(
            "🃏 Who gets “{chore}”? The lowest card, among those whose turn is due.",
            chore=club.chore,
        )
    if round.raiser:
        return _("🍵 {raiser} wants tea. Whoever draws lowest makes it.", raiser=who(round.raiser))
    return _("🍵 It's time for tea. Whoever draws lowest makes it.")


def closed(club: Club, round: Round, players: int, *, first: bool) -> Message:
    return say(
        ngettext(
            "🍵 Round {number} is closed, with {n} player.",
            "🍵 Round {number} is closed, with {n} players.",
            players,
            number=round.number,
        ),
        small=[seal(round), zone_note(club) if first else None],
    )


def abandoned(why: Text, *, offer_practice: bool) -> Message:
    return say(
        _("🍵 No tea this time. {why} The round is abandoned, and changes nothing.", why=why),
        rows=[[PRACTICE.button(_("Practice round")) if offer_practice else None]],
    )


def chore_abandoned(chore: str, why: Text) -> Message:
    return say(_("🃏 Nobody gets “{chore}” this time. {why}", chore=chore, why=why))


def call(round: Round, players: Sequence[str]) -> Message:
    called, closes = names(players, MOST_LISTED, ping=True), When(round.closes_at, "soon")
    return say(_("🍵 {names}: tea? The cards turn {when}.", names=called, when=closes))


def seal(round: Round) -> Text:
    return _("Fair-play seal: {hash}", hash=hash_of(round.secret)[:8])


def fairness(round: Round) -> Message:
    return say(
        _(
            "The pack was shuffled from a secret before anyone picked a card, and the seal is that "
            "secret's fingerprint. The secret is shown once the cards turn, so anyone can check "
            "that the pack never changed."
        ),
        small=[hash_line(round), *(proof(round) if round.turned_at is not None else ())],
    )


def proof(round: Round) -> list[Text]:
    secret, hash = round.secret, hash_of(round.secret)
    return [
        _("Secret: `{secret}`", secret=secret),
        _("Check it yourself: `teabot verify {secret} {hash}`", secret=secret, hash=hash),
    ]


def hash_line(round: Round) -> Text:
    return _("Shuffle hash: `{hash}`", hash=hash_of(round.secret))


def zone_note(club: Club) -> Text:
    """For the club's first round."""
    return _(
        "Days here run on {zone} time. To change that: `/tea settings zone Europe/London`",
        zone=spell_zone(club.zone),
    )


def safe_dealers(board: Whiteboard) -> Text:
    """Whoever has yet to sign is told so in their own panel."""
    if not (safe := list(filter(board.sits_out, board.exemptions))):
        return None
    n, named = len(safe), names(safe, _MOST_DEALERS)
    return ngettext("{names} deals, and is safe.", "{names} deal, and are safe.", n, names=named)


def _made_by(club: Club, maker: Entrant) -> Text:
    name = who(maker.player)
    if club.chore:
        return _("🃏 {name} has volunteered for “{chore}”.", name=name, chore=club.chore)
    if maker.forfeit is None:
        return _("🍵 {name} has volunteered to make tea.", name=name)
    return _("🍵 {name} owes this round of tea as a forfeit.", name=name)


def _agreement(round: Round, fan: Fan) -> Text:
    raiser = fan.find(round.raiser or "")
    waiting = [each.player for each in fan.entrants if not each.agreed]
    if raiser is None or not raiser.agreed or not waiting:
        return None
    return _(
        "{raiser} would reveal now. To agree, press Reveal: {names}",
        raiser=who(raiser.player),
        names=names(waiting, _MOST_DEALERS),
    )
