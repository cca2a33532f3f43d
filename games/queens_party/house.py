"""A house player for Queen's Tea Party. It sees a view and nothing else."""

from random import Random

from games.queens_party.deck import Face
from games.queens_party.scoring import SPACES, points
from games.queens_party.view import Spot, View
from games.table import Move

_UNSEEN_WORTH = 2.8
# A fairycake is worth more than it scores while there are turns left to find it company.
_FAIRYCAKE_PROMISE = 1.5
_TURNS_PER_WINE = 7

# A match waits longer than a person needs, and a whole house turn longer than a match.
_PAUSES = {"peek": 1.5, "match": 5.0, "draw": 3.5, "replace": 3.0, "discard": 3.0}

# A collection as one player knows it: a filled space is a face, or None if unseen.
_Known = dict[int, Face | None]


def pause(move: Move, rng: Random) -> float:
    return _PAUSES.get(move.verb, 2.0) + rng.random()


def choose(view: View, rng: Random) -> Move | None:
    moves = view.legal_moves()
    if view.phase == "look":
        return rng.choice(moves) if moves else None
    if (match := best_known_match(view)) and gain(view, match) > 0:
        return match
    if moves := [move for move in moves if move.verb != "match"]:
        return max(moves, key=lambda move: (gain(view, move), rng.random()))
    return None


def known_matches(view: View) -> list[Move]:
    """For each card that the player knows to match, the best way to play it. Best first."""
    best: dict[int, Move] = {}
    sure = [
        move
        for move in view.legal_moves()
        if move.verb == "match"
        and (face := view.spots[move.args[1]].face)
        and face.number == move.args[0]
    ]
    for move in sorted(sure, key=lambda move: -gain(view, move)):
        best.setdefault(move.args[1], move)
    return list(best.values())


def best_known_match(view: View) -> Move | None:
    return next(iter(known_matches(view)), None)


def gain(view: View, move: Move) -> float:
    """Roughly what a move adds to the player's lead."""
    mine = {spot.at: spot.face for spot in view.mine()}
    after = dict(mine)
    spots = [view.spots[at] for at in move.args[1::2]]
    edge = 0.0
    match move.verb, spots:
        case "replace", [spot]:
            after[spot.at] = view.held
            # Knowing the card is worth a little, and setting off a Firework costs a turn.
            edge = 0.4 if spot.face is None else -1.0 * _is_unlit_firework(spot)
        case "discard", _:
            return 0.5 if view.held and view.held.effect != "none" else 0.0
        case "look", [spot]:
            return 0.0 if spot.face else 1.0 + (spot.at in mine)
        case "swap", [theirs, gift]:
            after[gift.at] = theirs.face
            edge = _harm(view, theirs, gift)
        case (("empty" | "match"), [spot]):
            del after[spot.at]
        case "match", [theirs, gift]:
            del after[gift.at]
            edge = _harm(view, theirs, gift)
        case "pass", _:
            return 0.1
    return _worth(view, after) - _worth(view, mine) + edge


def _is_unlit_firework(spot: Spot) -> bool:
    return spot.face is not None and spot.face.gift == "firework" and not spot.face_up


def _harm(view: View, theirs: Spot, gift: Spot) -> float:
    """What an opponent loses by the exchange, shared among all the opponents."""
    before = {spot.at: spot.face for spot in view.collection(theirs.seat) if spot.filled}
    lost = _worth(view, before) - _worth(view, {**before, theirs.at: gift.face})
    return lost / (len(view.skips) - 1)


def _worth(view: View, collection: _Known) -> float:
    faces = [face for face in collection.values() if face]
    turns_left = view.deck * (3 - view.fireworks) / (6 - view.fireworks)
    wines = view.wines._replace(dandelion=view.wines.dandelion + int(turns_left / _TURNS_PER_WINE))
    flavours = len({face.flavour for face in faces if face.flavour})
    promise = _FAIRYCAKE_PROMISE * min(flavours, 3) * min(turns_left / len(view.skips) / 3, 1)
    unseen = len(collection) - len(faces)
    return sum(points(faces, SPACES - len(collection), wines)) + promise + unseen * _UNSEEN_WORTH
