"""Whose turn it is. Those who have had fewest go first, and the cards choose among them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from statistics import median_low
from typing import NamedTuple

from msgspec import Struct

from games.tea_game.cards import rank
from games.tea_game.draws import Shuffle, Turned


class Standing(Struct):
    player: str
    # How many cycles they have had their turn in, or been let off.
    cycles: int
    # They have missed more than one turn, so they come back as a newcomer would.
    excused: bool = False


class Drawn(NamedTuple):
    chosen: list[str]
    turned: list[Turned]


class Rota(Struct):
    standings: dict[str, Standing]

    def cycle(self, among: Iterable[str]) -> int:
        """The cycle that these people are in. A few who are far behind do not hold it back."""
        known = [self.standings[each] for each in among if each in self.standings]
        if not (cycles := [each.cycles for each in known if not each.excused]):
            return max((each.cycles for each in known), default=0)
        return max(min(cycles), median_low(cycles) - 1)

    def is_to_go(self, player: str, cycle: int) -> bool:
        return player not in self.standings or self.standings[player].cycles <= cycle

    def dealers(self, among: Collection[str]) -> list[str]:
        """Lists those who have had their turn in the present cycle."""
        cycle = self.cycle(among)
        return [each for each in among if not self.is_to_go(each, cycle)]

    def meet(self, present: Collection[str]) -> None:
        """Has each newcomer, and whoever is over a turn behind, join the present cycle."""
        cycle = self.cycle(present)
        for player in present:
            standing = self.standings.setdefault(player, Standing(player, cycle))
            if standing.excused or standing.cycles < cycle - 1:
                standing.cycles, standing.excused = max(standing.cycles, cycle), False

    def line(self, present: Collection[str], last: Collection[str]) -> list[list[str]]:
        """Groups people by who must go first. Whoever had it `last` comes after everyone else."""

        def place(player: str) -> tuple[bool, int]:
            return player in last, self.standings[player].cycles

        self.meet(present)
        return [list(equals) for _, equals in groupby(sorted(present, key=place), place)]

    def give(self, player: str) -> None:
        self.standings[player].cycles += 1

    def take_back(self, player: str) -> None:
        if player in self.standings:
            self.standings[player].cycles -= 1

    def excuse_the_away(self, present: Collection[str], in_on_other_days: Collection[str]) -> None:
        """Follows a draw. Someone who is away keeps one turn to come, and owes no more."""
        cycle = self.cycle(present)
        for player, standing in self.standings.items():
            if player not in present and player not in in_on_other_days:
                standing.excused |= standing.cycles < cycle - 1


def draw(
    line: Sequence[Sequence[str]], wanted: int, positions: Mapping[str, int], shuffle: Shuffle
) -> Drawn:
    """Fills the places from the front of the line. Among equals, the lowest cards go first."""
    chosen: list[str] = []
    turned: list[Turned] = []
    for equals in line:
        hands, number = {player: positions[player] for player in equals}, 0
        while len(hands) > wanted - len(chosen) > 0:
            pack = shuffle(number)
            turned += [
                Turned(number, who, at, pack[at - 1], None, True) for who, at in hands.items()
            ]
            ranks = {player: rank(pack[at - 1]) for player, at in hands.items()}
            edge = sorted(ranks.values())[wanted - len(chosen) - 1]
            chosen += [player for player in ranks if ranks[player] < edge]
            tied = (player for player in ranks if ranks[player] == edge)
            hands, number = {player: at for at, player in enumerate(tied, 1)}, number + 1
        chosen += list(hands)[: wanted - len(chosen)]
    return Drawn(chosen, turned)
