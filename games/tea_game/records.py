"""The highest losing card, and the most Jokers in a day."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from games.tea_game.cards import JOKER, rank
from games.tea_game.draws import JokerDay, Turned, by_draw

RecordKind = Literal["card", "jokers"]

# Set on 4 September 2007 by the office that invented the game.
MARKS_TO_BEAT: dict[RecordKind, int] = {"card": rank("QS"), "jokers": 5}


class Record(Struct, frozen=True):
    kind: RecordKind
    value: int
    round: int


def losing_card(turned: Sequence[Turned], loser: str | None) -> Turned | None:
    """The loser's card in the deciding draw, if it lost by rank to one that could have lost."""
    deciding = [each for each in by_draw(turned)[-1] if each.could_lose] if turned else []
    lost = next((each for each in deciding if each.player == loser), None)
    return lost if lost and lost.card != JOKER and len(deciding) > 1 else None


def records_set(
    standing: Sequence[Record], round: int, lost: Turned | None, today: JokerDay
) -> list[Record]:
    """The records that a round sets. Equalling one is not enough."""
    best = {record.kind: record.value for record in standing}
    tries = [
        Record("card", rank(lost.card) if lost else 0, round),
        Record("jokers", today.drawn.total(), round),
    ]
    return [record for record in tries if record.value > best.get(record.kind, 0)]
