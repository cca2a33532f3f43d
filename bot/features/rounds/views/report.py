"""The facts of a played round, which its words and its picture are both made from."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from typing import TYPE_CHECKING

from bot.language.wording import is_person
from games.tea_game.draws import Turned
from games.tea_game.fan import Entrant
from games.tea_game.trip import Gesture, Trip
from games.tea_game.whiteboard import Exemption

if TYPE_CHECKING:
    from storage.duties import Duty
    from storage.rounds import Round


@dataclass
class RoundReport:
    round: Round
    entrants: list[Entrant]
    turned: list[Turned]
    voided: list[str] = field(default_factory=list)
    duties: list[Duty] = field(default_factory=list)
    # The loser's, if they hold one.
    exemption: Exemption | None = None
    jokers_today: int = 0
    trip: Trip | None = None
    now: float = 0.0
    tz: tzinfo = UTC
    # No round has been raised since.
    is_latest: bool = True

    @property
    def to_sign(self) -> bool:
        held = self.exemption
        return bool(held and held.round == self.round.id and not (held.signed or held.excuse))

    @property
    def wants_a_volunteer(self) -> bool:
        return self.round.loser is None and self.is_latest

    def cups(self) -> list[Entrant | Gesture]:
        late = [each for each in self.trip.gestures if each.kind == "cup"] if self.trip else []
        # An erased player's order has gone with them.
        cups: list[Entrant | Gesture] = [*self.entrants, *late]
        return [each for each in cups if is_person(each.player)]
