"""The kitty's book, in double entry: every entry's postings add up to nothing.

Amounts are whole minor units. The account `fund` is the cash in the tin. A person's balance is
minus the sum of their postings, so the balances add up to the tin.
"""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from games.refusal import IllegalMove

# `credit` is what someone has paid, and `pocket` what they have bought with, less what came back.
# `count` is what counts have found. Only the entries of releases 1 and 2 have the last three.
Account = Literal["fund", "credit", "pocket", "share", "count", "biscuits", "paid", "owes"]

TIN = "fund:tin"
# It has the balance that is nobody's.
COMMON = "fund:common"


class Posting(Struct, frozen=True):
    account: Account
    amount: int
    player: str = ""
    owed_to: str = ""


class Currency(NamedTuple):
    code: str
    # Amounts are in minor units, so this must never change under them.
    decimals: int


class Payment(NamedTuple):
    debtor: str
    creditor: str
    amount: int


class Book(Struct):
    """Where the kitty stands. A balance is positive for credit, and absent at nought."""

    tin: int = 0
    balances: dict[str, int] = {}
    # How much of someone's credit comes from buying. The rest they chose to pay in.
    out_of_pocket: dict[str, int] = {}

    def of(self, who: str) -> int:
        return self.tin if who == TIN else self.balances.get(who, 0)

    @property
    def is_clear(self) -> bool:
        return not self.balances

    def post(self, postings: Sequence[Posting]) -> None:
        moved, accounts = changes(postings), {(each.player, each.account) for each in postings}
        if self.tin + moved[TIN] < 0:
            raise IllegalMove("The tin doesn't hold that much, going by the book.")
        self.tin += moved.pop(TIN, 0)
        for who, change in moved.items():
            before, pocket = self.balances.pop(who, 0), self.out_of_pocket.pop(who, 0)
            # A share that comes back returns to the kind of credit that they have.
            has_paid_in = (who, "credit") in accounts or before > pocket
            if (who, "pocket") in accounts or not has_paid_in:
                pocket += change
            balance = before + change
            pocket = min(pocket, balance)
            if balance:
                self.balances[who] = balance
            if pocket > 0 and who != COMMON:
                self.out_of_pocket[who] = pocket

    def settling(self, can_be_paid: Container[str]) -> list[Payment]:
        """Gives everyone in the red one payment: to someone who is owed it all, or to the tin.

        Each takes the first who fits, so that making one payment changes none of the others.
        """
        room = {
            who: min(amount, self.of(who))
            for who, amount in sorted(self.out_of_pocket.items())
            if who in can_be_paid
        }
        payments = []
        for balance, debtor in sorted((each, who) for who, each in self.balances.items()):
            if balance < 0 and debtor != COMMON:
                creditor = next((who for who in room if room[who] >= -balance), TIN)
                if creditor != TIN:
                    room[creditor] += balance
                payments.append(Payment(debtor, creditor, -balance))
        return payments


def changes(postings: Iterable[Posting]) -> Counter[str]:
    """Says what postings add to each balance, and to the tin."""
    moved: Counter[str] = Counter()
    for each in postings:
        moved[each.player or TIN] += -each.amount if each.player else each.amount
    return moved


def transfer(payer: str, payee: str, amount: int) -> list[Posting]:
    """Adds to the payer's balance, and takes from the payee's. Either can be the tin."""
    return [
        Posting("fund", -amount) if payer == TIN else Posting("credit", -amount, payer),
        Posting("fund", amount) if payee == TIN else Posting("pocket", amount, payee),
    ]


def whip_round(members: Sequence[str], each: int) -> list[Posting]:
    asked = [Posting("share", each, member) for member in members]
    return [*asked, Posting("credit", -each * len(members), COMMON)]


def reverse(postings: Iterable[Posting]) -> list[Posting]:
    return [replace(posting, amount=-posting.amount) for posting in postings]


def found(over: int) -> list[Posting]:
    """Adds what a count found to the tin, and to the money that is nobody's."""
    return [Posting("fund", over), Posting("count", -over, COMMON)] if over else []


def already_found(cash: int, over: int) -> int:
    """Returns as much of a change to the tin as counts have found, being `over` by so much."""
    return sorted((0, cash, over))[1]


def is_pairwise(postings: Iterable[Posting]) -> bool:
    return any(each.account in ("biscuits", "paid", "owes") for each in postings)


def as_balances(postings: Sequence[Posting]) -> list[Posting]:
    """Reads an entry of release 1 or 2, in which debts were in pairs and the tin was nobody's."""
    if not is_pairwise(postings):
        return list(postings)
    today: list[Posting] = []
    for each in postings:
        if each.account == "fund":
            today += transfer(COMMON, TIN, each.amount)
        elif each.account == "owes":
            creditor = COMMON if each.owed_to == TIN else each.owed_to
            today += transfer(each.player, creditor, each.amount)
    return today


def small_change(decimals: int) -> int:
    """Returns 1 in minor units. A currency without decimals counts in hundreds, not in ones."""
    return int(10 ** (decimals or 2))


def usual_limit(decimals: int) -> int:
    return 50 * small_change(decimals)
