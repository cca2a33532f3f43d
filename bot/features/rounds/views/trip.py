"""What is said between the result and the desk."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.chat.message import Button, Message, Text, When, say
from bot.features.rounds.actions import (
    ADD_CUP,
    ANSWER_OFFER,
    DRAW_ANYWAY,
    NUDGE,
    OFFER,
    READY,
    THANK,
)
from bot.language import _, ngettext
from bot.language.wording import names, who
from games.tea_game.trip import LATE_CUP_TIME, Trip

if TYPE_CHECKING:
    from storage.rounds import Round

NOT_PLAYED = _("That round has no tea on its way.")
TOLD = _("I've told everyone.")
THANKED = _("Thanks passed on.")
NUDGED = _("Nudged, gently.")
OFFERED = _("That's good of you. It's yours if the loser agrees.")
ANSWERED = _("Noted.")
CUP_ADDED = _("Your cup is in the order.")


def ready_button(round: Round) -> Button:
    return READY.button(_("Tea's ready"), round.id, primary=True)


def cup_button(round: Round) -> Button:
    return ADD_CUP.button(_("Add my cup"), round.id)


def own_buttons(round: Round, trip: Trip, me: str, now: float) -> list[Button | None]:
    under_way, drinks = trip.is_under_way(now), me in trip.drinkers()
    if me == trip.maker:
        return [ready_button(round) if under_way else None]
    if trip.ready_at is not None:
        return [_thanks_button(round) if drinks and me not in trip.who("thanks") else None]
    open_to_offers = trip.maker == trip.loser and round.decided_by != "forfeit"
    may_offer = under_way and open_to_offers and me in trip.players and me not in trip.who("offer")
    return [
        cup_button(round) if not drinks and trip.takes_cups(now) else None,
        NUDGE.button(_("Nudge"), round.id) if drinks and trip.is_overdue(now) else None,
        OFFER.button(_("I'll make it"), round.id) if may_offer else None,
    ]


def progress(trip: Trip | None) -> Text:
    if trip is None or trip.maker is None:
        return None
    name, thanks = who(trip.maker), len(trip.who("thanks"))
    if thanks:
        return ngettext(
            "☕ Made by {name}, with {n} thank-you.",
            "☕ Made by {name}, with {n} thank-yous.",
            thanks,
            name=name,
        )
    if trip.ready_at is not None:
        return _("☕ Made by {name}.", name=name)
    return _("{name} is making it instead.", name=name) if trip.maker != trip.loser else None


def ready(round: Round, drinkers: Sequence[str]) -> Message:
    called = names(drinkers, len(drinkers), ping=True)
    words = _(
        "☕ Tea's ready, thanks to {maker}: {names}", maker=who(round.maker or ""), names=called
    )
    return say(words, rows=[[_thanks_button(round)]])


def nudge(round: Round) -> Message:
    words = _(
        "🫖 {name}, there's a polite cough about the tea.", name=who(round.maker or "", ping=True)
    )
    return say(words, rows=[[ready_button(round)]])


def offer(round: Round, offerer: str) -> Message:
    return say(
        _(
            "{loser}, {name} offers to make it. You keep your exemption. Agreed?",
            loser=who(round.loser or "", ping=True),
            name=who(offerer),
        ),
        rows=[
            [
                ANSWER_OFFER.button(_("Yes"), round.id, offerer, "yes", primary=True),
                ANSWER_OFFER.button(_("No"), round.id, offerer, "no"),
            ]
        ],
    )


def answered(round: Round, offerer: str, *, agreed: bool) -> Message:
    name, loser = who(offerer, ping=True), who(round.loser or "")
    if agreed:
        return say(_("{name}, it's yours, with thanks from {loser}.", name=name, loser=loser))
    return say(_("{name}, {loser} will make it, but thanks.", name=name, loser=loser))


def just_too_late(round: Round) -> Message:
    return say(
        _(
            "The cards have just turned, and {name} is off to the kettle. You can add your cup "
            "until the order closes, {when}.",
            name=who(round.maker or ""),
            when=When((round.turned_at or 0) + LATE_CUP_TIME, "soon"),
        ),
        rows=[[cup_button(round), DRAW_ANYWAY.button(_("A new round"))]],
    )


def _thanks_button(round: Round) -> Button:
    return THANK.button(_("Thanks"), round.id, primary=True)
