"""The biscuit fund's entries, in pence."""

from collections import Counter

import pytest

from games.refusal import IllegalMove
from games.tea_game import fund
from games.tea_game.players import Player

TIN = "fund:tin"


def balances(*entries):
    total = Counter()
    for entry in entries:
        assert sum(posting.amount for posting in entry) == 0
        for posting in entry:
            total[posting.key] += posting.amount
    return total


def book(*entries):
    """Gives each balance that is not nought, by a name like `owes ann bo`."""
    return {" ".join(key).strip(): amount for key, amount in balances(*entries).items() if amount}


def players():
    return [Player("ann"), Player("bo"), Player("cy")]


def test_paying_in_fills_the_tin():
    assert book(fund.pay_in("ann", 500)) == {"fund": 500, "paid ann": -500}


def test_paying_in_goes_first_towards_a_whip_round():
    whip = fund.whip_round(["ann", "bo"], 200)
    assert book(whip, fund.pay_in("ann", 150, 200), fund.pay_in("bo", 300, 200)) == {
        "fund": 450,
        f"owes ann {TIN}": -50,
        "paid ann": -100,
        "paid bo": -300,
    }


def test_the_fund_pays_what_it_can_and_the_players_share_the_rest():
    assert book(fund.buy("bo", 100, 120, players())) == {"biscuits": 100, "fund": -100}
    assert book(fund.buy("bo", 320, 120, players())) == {
        "biscuits": 320,
        "fund": -120,
        "owes ann bo": -67,
        "paid bo": -67,
        "owes cy bo": -66,
    }


def test_odd_pennies_go_to_whoever_has_had_the_fewest():
    sharers = players()
    assert fund.share_out(5, sharers) == {"ann": 2, "bo": 2, "cy": 1}
    assert fund.share_out(5, sharers) == {"ann": 2, "bo": 1, "cy": 2}
    assert [each.odd_pennies for each in sharers] == [2, 1, 1]


@pytest.mark.parametrize(
    ("ending", "left"),
    [
        (fund.settle, {"paid ann": -100, "paid bo": -100}),
        (fund.write_off, {"paid bo": -200}),
    ],
)
def test_a_debt_is_paid_by_its_debtor_or_written_off_at_its_creditors_cost(ending, left):
    bought = fund.buy("bo", 200, 0, players()[:2])
    assert book(bought, ending("ann", "bo", 100)) == {"biscuits": 200} | left


@pytest.mark.parametrize(
    ("leaver", "heir", "left"),
    [
        ("ann", "cy", {"owes cy bo": -100}),
        ("bo", "cy", {"owes ann cy": -100}),
        ("ann", "bo", {"paid bo": -100}),
        ("bo", "ann", {"paid ann": -100}),
    ],
)
def test_an_heir_takes_the_leavers_side_of_a_debt(leaver, heir, left):
    bought = fund.buy("bo", 100, 0, [Player("ann")])
    assert book(bought, fund.hand_on("ann", "bo", 100, leaver, heir)) == {"biscuits": 100} | left


def test_an_entry_is_undone_only_after_whatever_depends_on_it():
    entries = [fund.pay_in("cy", 1), fund.buy("bo", 2, 1, players()), fund.settle("ann", "bo", 1)]
    paid, bought, settled = entries
    with pytest.raises(IllegalMove, match="has been spent"):
        fund.reverse(paid, balances(*entries))
    with pytest.raises(IllegalMove, match="has been settled"):
        fund.reverse(bought, balances(*entries))
    for entry in (settled, bought, paid):
        entries.append(fund.reverse(entry, balances(*entries)))
    assert book(*entries) == {}
