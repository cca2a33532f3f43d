"""The no-leak test: cards that a player has not seen must make no difference to what they get."""

from datetime import date
from math import inf
from types import SimpleNamespace

from msgspec.structs import replace

from bot.chat.message import say
from bot.features.tables.games import PRESENTERS
from bot.features.tables.views import review as review_views
from bot.features.tables.views.presenter import Seating
from games.queens_party import deals, review
from storage.tables import Seat

SEATING = Seating(1, [Seat(n, f"p{n}", "Same Name") for n in range(deals.SEATS)], inf)
ENDED = SimpleNamespace(id=1, date=date(2027, 3, 2), score=20, above_par=0)


def with_unseen_gifts_changed(game, seat, rng):
    """Shuffles the faces that a seat has not seen, or with None that the room has not."""
    known = {*game.pile, *game.sky, *game.lit, *(() if seat is None else game.seen[seat])}
    faces = list(game.cards.cards)
    unseen = [card for card in range(len(faces)) if card not in known]
    for card, swapped in zip(unseen, rng.sample(unseen, len(unseen)), strict=True):
        faces[card] = game.cards.cards[swapped]
    return replace(game, cards=replace(game.cards, cards=tuple(faces)))


def leaks(deal, rng):
    """Plays a daily party carelessly, and lists whatever the hidden cards changed."""
    moves, game, found = (
        deal.play(rng.choice(deals.LOOKS), deals.careless(rng)).moves,
        deal.set_up(),
        [],
    )
    for seat, move in moves:
        pair = [each.view(0) for each in (game, with_unseen_gifts_changed(game, 0, rng))]
        panels = [PRESENTERS["party"].panel(view, SEATING, None, ()) for view in pair]
        found += ["par"] * (deals.careful(pair[0]) != deals.careful(pair[1]))
        shown = [say(*lines, rows=rows) for lines, rows in panels]
        found += ["highlights"] * (shown[0] != shown[1])
        game.push(seat, move, rng)
    other = replace(deal.set_up(), cards=with_unseen_gifts_changed(game, 0, rng).cards)
    assert other.cards != game.cards
    reviews = [
        review_views.review(ENDED, list(review.choices(each, 0, moves)), SEATING, 1)
        for each in (deal.set_up(), other)
    ]
    return found + ["review"] * (reviews[0] != reviews[1])
