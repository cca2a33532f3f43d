"""Dealers' exemptions, and whether they were signed for in time."""

from collections.abc import Collection
from enum import Enum, auto
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from games.refusal import NothingToDo
from games.tea_game.rules import Rules

GRACE = 60
REMIND_AFTER = 300

Excuse = Literal["silent h", "norway", "whiteboard off"]


class Raised(NamedTuple):
    """The open round, as far as the whiteboard cares."""

    round: int
    at: float


class Exemption(Struct, frozen=True):
    player: str
    # None for one that was copied in from the office's own whiteboard, and so is signed for.
    round: int | None
    earned_at: float
    signed: bool = False
    # The round that was open at the signing. Times alone cannot order two things in one instant.
    signed_during: int | None = None
    excuse: Excuse | None = None


class Claim(Enum):
    GOOD = auto()
    MAY_SIGN = auto()
    LATE = auto()


class Whiteboard(Struct):
    rules: Rules
    exemptions: dict[str, Exemption]
    raised: Raised | None = None

    def claim(self, player: str) -> Claim | None:
        """How the player's exemption stands, if they have one. LATE is void once a round plays."""
        if (held := self.exemptions.get(player)) is None:
            return None
        if held.excuse or self.rules.whiteboard == "off":
            return Claim.GOOD
        if self.raised is None or self.raised.at - held.earned_at <= GRACE:
            return Claim.GOOD if held.signed else Claim.MAY_SIGN
        in_time = held.signed and held.signed_during != self.raised.round
        return Claim.GOOD if in_time else Claim.LATE

    def sits_out(self, player: str) -> bool:
        return self.claim(player) is Claim.GOOD and self.rules.dealers_draw == "off"

    def sign(self, player: str) -> Exemption:
        if (held := self.exemptions.get(player)) is None:
            raise NothingToDo(
                "You have no exemption to sign for. Only the loser signs, and only for themselves."
            )
        if held.signed:
            raise NothingToDo("Your name is on the whiteboard already.")
        during = self.raised.round if self.raised else None
        self.exemptions[player] = replace(held, signed=True, signed_during=during)
        return self.exemptions[player]

    def wipe_unsigned(self) -> list[str]:
        """The open round is being played: returns whose exemptions that voids."""
        void = [player for player in self.exemptions if self.claim(player) is not Claim.GOOD]
        for player, held in list(self.exemptions.items()):
            if player in void:
                del self.exemptions[player]
            elif not (held.signed or held.excuse):
                self.exemptions[player] = replace(held, excuse="whiteboard off")
        return void

    def copied_in(self) -> list[str]:
        return [player for player, held in self.exemptions.items() if held.round is None]

    def copy_in(self, dealers: Collection[str], now: float) -> None:
        """These take the place of any that were copied in before. One that was earned stays."""
        for player in {*self.copied_in()} - {*dealers}:
            del self.exemptions[player]
        for player in dealers:
            self.exemptions.setdefault(player, Exemption(player, None, now, signed=True))

    def earn(self, player: str, round: int, now: float, *, silent_h: bool, norway: bool) -> None:
        """The loser becomes a dealer. Nobody holds two exemptions, so one already held stays."""
        excuse: Excuse | None = "silent h" if silent_h else "norway" if norway else None
        if self.rules.whiteboard == "off":
            excuse = "whiteboard off"
        self.exemptions.setdefault(player, Exemption(player, round, now, excuse=excuse))
