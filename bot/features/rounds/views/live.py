"""A round's live message, from raising to closing, and the calls to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.chat.message import Menu, Message, Text, When, say
from bot.features.rounds.actions import CUP, FAIR, JOIN, LEAVE, PRACTICE, REVEAL, VOLUNTEER
from bot.language import _, ngettext
from bot.language.wording import names, who
from bot.reading.zones import spell_zone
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
    players = [each.player for each in fan.entrants]
    return say(
        _("In ({n}): {names}", n=len(players), names=names(players, MOST_LISTED))
        if players
        else _("In (0): nobody yet"),
        *safe_dealers(board),
        _("The cards turn {when}.", when=When(round.closes_at, "soon")),
        _maker(fan),
        _agreement(round, fan),
        _("Calling {names}", names=names(round.invited, MOST_LISTED, ping=True))
        if round.invited
        else None,
        headline=_headline(club, round),
        small=[
            seal(round, club.last_number + 1),
            zone_note(club) if club.first_round_at is None and not club.chore else None,
        ],
        rows=[
            [
                JOIN.button(_("Pick a card"), round.id, primary=True),
                LEAVE.button(_("Leave"), round.id),
                VOLUNTEER.button(_("Volunteer"), round.id),
                REVEAL.button(_("Reveal"), round.id),
                FAIR.button(_("Is it fair?"), round.id),
                None if club.chore else Menu(_("Drink"), CUP.begun(round.id), DRINKS),
            ]
        ],
        reactions={TEA: (JOIN(round.id), LEAVE(round.id))},
    )


def drink_name(drink: str) -> str:
    """The menu's own two are translated, and anybody's words are not."""
    return next((label for label, value in DRINKS if label == drink), drink)


def _headline(club: Club, round: Round) -> Text:
    if club.chore:
        return _("🃏 Who gets “{chore}”? The lowest card does.", chore=club.chore)
    if round.raiser:
        return _("🍵 {raiser} wants tea. The lowest card makes it.", raiser=who(round.raiser))
    return _("🍵 It's time for tea. The lowest card makes it.")


def closed(club: Club, round: Round, players: int, *, first: bool) -> Message:
    return say(
        ngettext(
            "🍵 The round is closed, with {n} player.",
            "🍵 The round is closed, with {n} players.",
            players,
        ),
        small=[seal(round, round.number), zone_note(club) if first and not club.chore else None],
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


def seal(round: Round, number: int | None) -> Text:
    return _("Round {n} · sealed {hash}", n=number, hash=hash_of(round.secret)[:8])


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


def safe_dealers(board: Whiteboard) -> list[Text]:
    by_claim: dict[Claim | None, list[str]] = {}
    for player in board.exemptions:
        by_claim.setdefault(board.claim(player), []).append(player)
    lines: list[Text] = []
    for claim, players in by_claim.items():
        n, named = len(players), names(players, 10)
        if board.rules.dealers_draw == "on":
            continue
        if claim is Claim.GOOD:
            lines.append(
                ngettext(
                    "{names} deals, and is safe.", "{names} deal, and are safe.", n, names=named
                )
            )
        elif claim is Claim.MAY_SIGN:
            lines.append(
                ngettext(
                    "{names} made the last round, and is safe after signing the whiteboard.",
                    "{names} made tea lately, and are safe after signing the whiteboard.",
                    n,
                    names=named,
                )
            )
        else:
            lines.append(
                ngettext(
                    "{names} hadn't signed the whiteboard in time, so draws if this round is "
                    "played.",
                    "{names} hadn't signed the whiteboard in time, so draw if this round is "
                    "played.",
                    n,
                    names=named,
                )
            )
    return lines


def _maker(fan: Fan) -> Text:
    if (maker := fan.maker()) is None:
        return None
    if maker.forfeit is None:
        return _(
            "{name} has volunteered, so no cards will be turned.",
            name=who(maker.player),
        )
    return _(
        "{name} owes this round as a forfeit, so no cards will be turned.",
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
