"""Official players and guests, and who among them votes."""

from typing import Literal

from msgspec import Struct

DAY = 86400
FOUNDING_DAYS = 14
VOTING_DAYS = 30
GUEST_VOTING_DAYS = 7
DAYS_TO_BE_OFFICIAL = 3

Standing = Literal["newcomer", "guest", "held out", "official"]


_STANDINGS = ("newcomer", "guest", "official", "held out")


class Player(Struct):
    id: str
    standing: Standing = "newcomer"
    objected_to: bool = False
    admitted: bool = False
    days_played: int = 0
    last_day: str | None = None
    last_played_at: float | None = None
    odd_pennies: int = 0
    pinged: bool = False

    def played_since(self, instant: float) -> bool:
        return self.last_played_at is not None and self.last_played_at >= instant

    def note_round(self, now: float, day: str, *, founding: bool) -> None:
        self.days_played += day != self.last_day
        self.last_day, self.last_played_at = day, now
        if (founding or self.days_played >= DAYS_TO_BE_OFFICIAL) and not self.objected_to:
            self.standing = "official"
        elif self.standing == "newcomer":
            self.standing = "guest"

    def needs_admitting(self, *, founding: bool) -> bool:
        """Under the rule that every guest is admitted first."""
        return not (founding or self.admitted or self.standing == "official")


def is_founding(first_round_at: float | None, now: float) -> bool:
    return first_round_at is None or now < first_round_at + FOUNDING_DAYS * DAY


def combined(here: Player, there: Player) -> Player:
    """When two clubs merge, a player keeps the better standing, unless either holds them out."""
    best = max(here, there, key=lambda each: _STANDINGS.index(each.standing))
    latest = max(here, there, key=lambda each: each.last_played_at or 0)
    return Player(
        here.id,
        best.standing,
        best.objected_to,
        best.admitted,
        max(here.days_played, there.days_played),
        latest.last_day,
        latest.last_played_at,
        here.odd_pennies + there.odd_pennies,
        here.pinged or there.pinged,
    )
