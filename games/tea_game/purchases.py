"""A purchase for the club: who shares it, and how much the tin pays back."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.tea_game.fund import COMMON, TIN, Book, Posting, changes
from games.tea_game.players import Player


class Purchase(NamedTuple):
    buyer: str
    # A share of nothing is kept, because it says who the purchase was for.
    shares: dict[str, int]
    # The part that nobody is charged for.
    from_common: int
    # The part that the buyer has had back in cash.
    from_tin: int

    @property
    def amount(self) -> int:
        return self.from_common + sum(self.shares.values())

    def postings(self) -> list[Posting]:
        from_the_kitty = Posting("fund", -self.from_tin), Posting("share", self.from_common, COMMON)
        return [
            Posting("pocket", self.from_tin - self.amount, self.buyer),
            *(each for each in from_the_kitty if each.amount),
            *(Posting("share", share, who) for who, share in self.shares.items()),
        ]


def read(postings: Iterable[Posting]) -> Purchase:
    """Finds a purchase from its postings."""
    every = list(postings)
    shares = {who: -each for who, each in changes(e for e in every if e.account == "share").items()}
    buyer = next(each.player for each in every if each.account == "pocket")
    from_common = shares.pop(COMMON, 0)
    return Purchase(buyer, shares, from_common, -changes(every)[TIN])


def buy(buyer: str, amount: int, sharers: Sequence[Player], kitty: Book) -> Purchase:
    """Spends what is nobody's before it charges anyone, and has the tin repay what it can."""
    from_common = min(amount, max(kitty.of(COMMON), 0))
    shares = share_out(amount - from_common, sharers)
    return Purchase(buyer, shares, from_common, min(amount, kitty.tin))


def correct(
    old: Purchase, buyer: str, amount: int, sharers: Sequence[Player], kitty: Book
) -> Purchase:
    """Makes a purchase afresh, once it is undone. It changes no more than it must."""
    is_for_the_same = old.shares.keys() == {each.id for each in sharers}
    tin, common = kitty.tin, kitty.of(COMMON)
    if old.from_tin or old.from_common:
        # Whatever ran short at the time gives no more now, or a new note would move cash.
        tin = min(tin, old.from_tin) if old.from_tin < old.amount else tin
        if is_for_the_same and old.from_common < old.amount:
            common = min(common, old.from_common)
    from_common = min(amount, max(common, 0))
    is_unchanged = is_for_the_same and amount - from_common == sum(old.shares.values())
    shares = old.shares if is_unchanged else share_out(amount - from_common, sharers)
    return Purchase(buyer, shares, from_common, min(amount, tin))


def refund(left: Purchase, amount: int) -> Purchase:
    """Returns the part of a purchase that a refund cancels: whatever was the last to be used."""
    charged = min(amount, sum(left.shares.values()))
    each, odd = divmod(charged, len(left.shares))
    largest = sorted(left.shares, key=lambda who: -left.shares[who])[:odd]
    shares = {who: each + (who in largest) for who in left.shares}
    own_pocket = max(left.amount - left.from_tin, 0)
    return Purchase(left.buyer, shares, amount - charged, max(amount - own_pocket, 0))


def share_out(amount: int, players: Sequence[Player]) -> dict[str, int]:
    """Divides an amount. Odd pennies go to whoever has had the fewest, and are counted."""
    each, odd = divmod(amount, len(players))
    shares = {player.id: each for player in players}
    for player in sorted(players, key=lambda player: player.odd_pennies)[:odd]:
        shares[player.id] += 1
        player.odd_pennies += 1
    return shares
