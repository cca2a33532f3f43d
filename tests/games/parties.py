"""Parties laid out by hand, and the moves that tests make in them."""

from random import Random

from bot.features.tables.decks import standard_deck
from games.queens_party.game import Party
from games.queens_party.view import Options
from games.table import Move

DECK, RNG = standard_deck(), Random(0)
ANN, BO, CY = range(3)


def party(*draws, hands=("1 4 8 F", "8 5 9 F", "1 2 3 F"), **options):
    """Cards go by their numbers, with F for a Firework. Ann is to draw; all have seen A and B."""
    game = Party.set_up(len(hands), DECK, Options(**options), RNG)
    spare = list(range(len(DECK.cards)))

    def take(number):
        card = next(each for each in spare if str(game.face(each).number or "F") == str(number))
        spare.remove(card)
        return card

    game.spots = [take(number) for hand in hands for number in hand.split()]
    drawn = [take(number) for number in draws]
    game.deck, game.on_turn = spare + drawn[::-1], ANN
    game.time_out(RNG)
    return game


def aims(game, spots):
    return tuple(n for at in spots for n in (at, game.stamps[at]))


def turn(game, *steps):
    """Draw, then each step: a verb and the spots that it names."""
    seat = game.on_turn
    for verb, *spots in [("draw",), *steps]:
        game.push(seat, Move(verb, (game.turn, *aims(game, spots))), RNG)


def match(game, *spots):
    return Move("match", (game.view(None).top.number, *aims(game, spots)))


def known(game, seat):
    return {spot.at: spot.face.number for spot in game.view(seat).spots if spot.face}


def events(game):
    """Gives each as its deed, seat and spots, and the name of any card shown."""
    return [
        (each.deed, each.seat, *each.spots, *([each.face.name] if each.face else []))
        for each in game.view(None).events
    ]


def shown(game, seat, *spots):
    game.seen[seat].update(game.spots[at] for at in spots)
    return game
