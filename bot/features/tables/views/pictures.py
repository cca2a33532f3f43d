"""How each table game ended."""

from collections.abc import Sequence
from itertools import starmap
from zlib import crc32

from bot.chat.message import Group, Item, Picture, Text, line
from bot.features.tables.views.presenter import Seating
from bot.language import _
from bot.language.formats import listed
from bot.language.wording import person_span
from games.queens_party import view as party
from games.queens_party.deck import Face
from games.queens_party.scoring import SPACES
from games.tea_time import view as race
from games.tea_time.scoring import claimed_points, worth

_FLAVOURS = ("lemon", "berry", "ginger", "vanilla", "honey", "violet")


def gift(face: Face, caption: object = "") -> str:
    variant = (face.points >= 5) + (face.points >= 7)
    if flavour := face.flavour:
        variant = _FLAVOURS.index(flavour) if flavour in _FLAVOURS else crc32(flavour.encode())
    return f"{face.gift}:{variant}:{caption}"


def collections(view: party.View, seating: Seating) -> Picture:
    hands = []
    for seat in range(len(view.skips)):
        scored = sorted(view.scored(seat), key=lambda each: each[0].gift)
        hands.append(((*starmap(gift, scored), *["gap"] * (SPACES - len(scored))), ""))
    return _hands(_("The gifts for the Queen"), seating, hands)


def teapots(view: race.View, seating: Seating) -> Picture:
    hands, last = [], view.tallies[-1].teapots
    for seat in seating.seats:
        pots = [
            f"teapot:{n}:{worth(pot)}"
            for n, pot in enumerate(last)
            if pot.claimed_by == seat.number
        ]
        rest = (seat.score or 0) - claimed_points(last, seat.number)
        signed = f"{rest:+}"
        note = (
            # Translators: signed points, from earlier rounds and bonuses.
            _("{n} earlier and bonus", n=signed) if view.tallies[1:] else _("{n} bonus", n=signed)
        )
        hands.append((tuple(pots) or ("gap",), note if rest else ""))
    return _hands(_("The teapots claimed"), seating, hands)


def _hands(title: str, seating: Seating, hands: Sequence[tuple[tuple[str, ...], str]]) -> Picture:
    ranked = sorted(seating.seats, key=lambda seat: -(seat.score or 0))
    items = tuple(
        # The alt text gives each name beside its score, so a score can stand for a name.
        Item(
            person_span(seat.player),
            f"({seat.score})",
            hands[seat.number][0],
            (("winner", ""),) * seat.won,
            hands[seat.number][1],
            seat.score or 0,
        )
        for seat in ranked
    )
    scores: Text = listed((seating.who(seat.number), f" {seat.score}") for seat in ranked)
    return Picture("hands", line(_("Scores: {scores}.", scores=scores)), (Group(title, items),))
