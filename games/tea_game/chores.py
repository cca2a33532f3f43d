"""Any other chore: the same game, with no whiteboard or biscuits, and never a stalemate."""

from games.tea_game.cards import Pack
from games.tea_game.draws import JokerDay, Shuffle
from games.tea_game.fan import Fan
from games.tea_game.play import Occasion, Result, play
from games.tea_game.rules import Rules
from games.tea_game.whiteboard import Whiteboard

RULES = Rules(whiteboard="off", chore=True)
LONGEST_WAIT = 86400


def play_chore(
    fan: Fan, pack: Pack, shuffle: Shuffle, board: Whiteboard, today: JokerDay, when: Occasion
) -> Result:
    """Where everyone is a dealer, only whoever did it last sits out, if anyone else can do it."""
    held = [board.exemptions.get(each.player) for each in fan.entrants]
    if all(held) and not fan.maker():
        by_age = sorted(filter(None, held), key=lambda each: each.round)
        for spent in by_age[:-1] or by_age:
            del board.exemptions[spent.player]
    return play(fan, pack, shuffle, board, today, when)
