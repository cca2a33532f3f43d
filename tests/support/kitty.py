"""Reading a club's kitty from its export."""

from collections import Counter

TIN, COMMON = "fund:tin", "fund:common"


def balances(office, club=0):
    return {who: each for who, each in office.export()["clubs"][club]["balances"].items() if each}


def debts(office):
    return {(each["debtor"], each["creditor"]): each["amount"] for each in office.club["debts"]}


def entries(office, *fields):
    return [tuple(entry[field] for field in fields) for entry in office.club["ledger"]]


def check_the_books(club):
    """The balances are the ledger's sums and add up to the tin, and `debts` clears the red."""
    totals = Counter()
    for entry in club["ledger"]:
        assert sum(each["amount"] for each in entry["postings"]) == 0
        for each in entry["postings"]:
            totals[each["player"]] -= each["amount"]
    assert -totals.pop("", 0) == club["fund"] == sum(club["balances"].values()) >= 0
    after = Counter(club["balances"])
    assert totals == after
    for debtor, creditor, amount in map(dict.values, club["debts"]):
        assert after[debtor] == -amount < 0
        after.update({debtor: amount, creditor: -amount})
    assert {who for who in after if after[who] < 0} <= {TIN, COMMON}
