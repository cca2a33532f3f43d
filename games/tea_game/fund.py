"""The biscuit fund, in double entry: every entry's postings add up to nothing.

Amounts are whole minor units. `fund` holds what is in the tin and `biscuits` what has been spent.
`paid` is minus what a player has put in, and `owes` is minus what a player owes another.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from games.refusal import IllegalMove
from games.tea_game.players import Player

Account = Literal["fund", "biscuits", "paid", "owes"]


# The creditor of a whip-round.
TIN = "fund:tin"


class Posting(Struct, frozen=True):
    account: Account
    amount: int
    player: str = ""
    owed_to: str = ""

    @property
    def key(self) -> tuple[str, str, str]:
        return self.account, self.player, self.owed_to


class Currency(NamedTuple):
    code: str
    # Amounts are in minor units, so this must never change under them.
    decimals: int


def usual_limit(decimals: int) -> int:
    """Returns 50 in minor units. A currency without decimals counts in hundreds, not in ones."""
    return 50 * int(10 ** (decimals or 2))


def needs_a_nod(amount: int, limit: int) -> bool:
    return amount > limit


def who_may_nod(asker: str, everyone: Sequence[Player]) -> list[str]:
    """Lists those who can approve a large amount: anyone else who has played."""
    return [each.id for each in everyone if each.id != asker and each.last_played_at is not None]


def pay_in(player: str, amount: int, owed_to_the_tin: int = 0) -> list[Posting]:
    """Puts money in the tin. It goes first towards any whip-round."""
    towards = settle(player, TIN, min(amount, owed_to_the_tin)) if owed_to_the_tin else []
    return [Posting("fund", amount), Posting("paid", -amount, player), *towards]


def whip_round(players: Sequence[str], each: int) -> list[Posting]:
    return [posting for player in players for posting in settle(player, TIN, -each)]


def hand_on(debtor: str, creditor: str, amount: int, leaver: str, heir: str) -> list[Posting]:
    """Gives the heir the leaver's side of a debt. Nobody owes themselves."""
    now = (heir, creditor) if leaver == debtor else (debtor, heir)
    taken_on = (
        Posting("paid", -amount, heir) if now[0] == now[1] else Posting("owes", -amount, *now)
    )
    return [Posting("owes", amount, debtor, creditor), taken_on]


def share_out(amount: int, players: Sequence[Player]) -> dict[str, int]:
    """Divides an amount. Odd pennies go to whoever has had the fewest, and are counted."""
    each, odd = divmod(amount, len(players))
    shares = {player.id: each for player in players}
    for player in sorted(players, key=lambda player: player.odd_pennies)[:odd]:
        shares[player.id] += 1
        player.odd_pennies += 1
    return shares


def buy(buyer: str, amount: int, in_fund: int, players: Sequence[Player]) -> list[Posting]:
    """Pays from the fund what it can, and has the players owe the buyer the rest."""
    from_fund = min(amount, in_fund)
    postings = [Posting("biscuits", amount), Posting("fund", -from_fund)]
    for player, share in share_out(amount - from_fund, players).items():
        if player == buyer:
            postings.append(Posting("paid", -share, buyer))
        else:
            postings.append(Posting("owes", -share, player, buyer))
    return [posting for posting in postings if posting.amount]


def settle(debtor: str, creditor: str, amount: int) -> list[Posting]:
    return [Posting("owes", amount, debtor, creditor), Posting("paid", -amount, debtor)]


def write_off(debtor: str, creditor: str, amount: int) -> list[Posting]:
    return [Posting("owes", amount, debtor, creditor), Posting("paid", -amount, creditor)]


def reverse(
    postings: Sequence[Posting], balances: Mapping[tuple[str, str, str], int]
) -> list[Posting]:
    for posting in postings:
        left = balances.get(posting.key, 0) - posting.amount
        if posting.account == "fund" and left < 0:
            raise IllegalMove("That money has been spent. Undo the purchase first.")
        if posting.account == "owes" and left > 0:
            raise IllegalMove("A debt from that entry has been settled. Undo the settling first.")
    return [replace(posting, amount=-posting.amount) for posting in postings]
