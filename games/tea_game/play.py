"""Playing a round that has closed with two or more players."""

from collections.abc import Container, Sequence
from datetime import date
from typing import Literal

from msgspec import Struct

from games.refusal import NotAllowed, NothingToDo
from games.tea_game.cards import Pack
from games.tea_game.draws import JokerDay, Shuffle, Turned, turn_cards
from games.tea_game.fan import Entrant, Fan
from games.tea_game.whiteboard import Whiteboard

BISCUIT_TIME = 48 * 3600

DecidedBy = Literal["cards", "volunteer", "forfeit", "stalemate"]


class Result(Struct):
    loser: str | None
    decided_by: DecidedBy
    turned: list[Turned]
    voided: list[str]

    @property
    def biscuits(self) -> list[str]:
        return [each.player for each in self.turned if each.action == "biscuits"]


class Occasion(Struct, frozen=True):
    """When a round is played, and who has a silent "h" by then."""

    round: int
    now: float
    day: date
    silent_h: Container[str] = ()

    def make_dealer(self, loser: str, board: Whiteboard) -> None:
        norway = board.rules.is_norway_day(self.day)
        board.earn(loser, self.round, self.now, silent_h=loser in self.silent_h, norway=norway)


def play(
    fan: Fan, pack: Pack, shuffle: Shuffle, board: Whiteboard, today: JokerDay, when: Occasion
) -> Result:
    """Decide the round, and bring the entrants, the whiteboard and the Joker day up to date."""
    voided = board.wipe_unsigned()
    for entrant in fan.entrants:
        entrant.dealt = entrant.player in board.exemptions
        entrant.protected = today.protects(entrant.player)

    if maker := fan.maker():
        if maker.forfeit is not None:
            return Result(maker.player, "forfeit", [], voided)
        when.make_dealer(maker.player, board)
        return Result(maker.player, "volunteer", [], voided)

    drawers = _hand_out_cards(fan, board)
    _reckon_chances(drawers, pack)
    positions = {each.player: each.position for each in drawers if each.position}
    turned, loser = turn_cards(positions, shuffle, today, board.rules)
    if exemptions_are_spent(fan.entrants, turned):
        for dealer in (each for each in fan.entrants if each.dealt):
            del board.exemptions[dealer.player]
    if loser:
        when.make_dealer(loser, board)
    return Result(loser, "cards" if loser else "stalemate", turned, voided)


def exemptions_are_spent(entrants: Sequence[Entrant], turned: Sequence[Turned]) -> bool:
    """Dealers spend theirs when the cards find a loser, or when nobody but dealers played."""
    if Fan(0, list(entrants)).maker():
        return False
    found_a_loser = any(each.could_lose for each in turned)
    return found_a_loser or all(each.dealt for each in entrants)


def volunteer_after_stalemate(
    player: str, fan: Fan, board: Whiteboard, when: Occasion, *, raised_since: bool
) -> None:
    """The first of its players to volunteer, before the next round is raised, is its loser."""
    if raised_since:
        raise NothingToDo("Another round has been raised since, so it's too late to volunteer.")
    if fan.find(player) is None:
        raise NotAllowed("Only one of that round's players can volunteer for it.")
    when.make_dealer(player, board)


def _hand_out_cards(fan: Fan, board: Whiteboard) -> list[Entrant]:
    """A dealer puts any card back; one who has lost the exemption since joining takes one."""
    drawers = []
    for entrant in fan.entrants:
        if entrant.dealt and board.rules.dealers_draw == "off":
            entrant.position = None
        else:
            drawers.append(entrant)
    for entrant in drawers:
        entrant.position = entrant.position or next(iter(fan.free()), None)
    return [each for each in drawers if each.position]


def _reckon_chances(drawers: list[Entrant], pack: Pack) -> None:
    """Near enough for the stats: a Joker holder risks a Joker, and the others share the rest."""
    holders = sum(each.protected for each in drawers)
    joker = min(pack.jokers / pack.size, 1 / max(holders, 1))
    for entrant in drawers:
        entrant.chance = (
            joker if entrant.protected else (1 - holders * joker) / (len(drawers) - holders)
        )
