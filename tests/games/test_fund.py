"""The kitty's entries, in pence."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.refusal import IllegalMove
from games.tea_game import fund, purchases
from games.tea_game.fund import COMMON, TIN, Book, Payment, Posting, transfer
from games.tea_game.players import Player


def players():
    return [Player("ann"), Player("bo"), Player("cy")]


def book_of(*entries):
    book = Book()
    for postings in entries:
        assert sum(each.amount for each in postings) == 0
        book.post(postings)
    return book


def buy(book, buyer, amount):
    purchase = purchases.buy(buyer, amount, players(), book)
    assert purchases.read(purchase.postings()) == purchase
    book.post(purchase.postings())
    return book


def test_paying_in_fills_the_tin_and_earns_credit():
    assert book_of(transfer("ann", TIN, 500)) == Book(500, {"ann": 500})


def test_the_tin_repays_what_it_can_and_the_buyer_is_in_credit_for_the_rest():
    book = buy(book_of(transfer("ann", TIN, 1200)), "bo", 3000)
    assert book == Book(0, {"ann": 200, "bo": 800, "cy": -1000}, {"bo": 800})


def test_a_whip_round_is_owed_to_nobody_and_is_spent_before_anyone_is_charged():
    book = book_of(fund.whip_round(["ann", "bo"], 200), transfer("ann", TIN, 200))
    assert buy(book, "cy", 100).balances == {"bo": -200, COMMON: 300}
    assert buy(book, "cy", 600).balances == {"ann": -100, "bo": -300, "cy": 400}


def test_a_shortfall_is_not_added_to_the_next_purchase():
    book = book_of(transfer("ann", TIN, 300), transfer(TIN, COMMON, 300))
    assert buy(book, "bo", 300).balances == {"ann": 200, "bo": 200, "cy": -100, COMMON: -300}


def test_the_tin_cannot_hold_less_than_nothing():
    book = book_of(transfer("ann", TIN, 5))
    with pytest.raises(IllegalMove):
        book.post(transfer(TIN, "ann", 6))
    assert book == Book(5, {"ann": 5})


def test_odd_pennies_go_to_whoever_has_had_the_fewest():
    sharers = players()
    assert purchases.share_out(5, sharers) == {"ann": 2, "bo": 2, "cy": 1}
    assert purchases.share_out(5, sharers) == {"ann": 2, "bo": 1, "cy": 2}
    assert [each.odd_pennies for each in sharers] == [2, 1, 1]


@given(st.lists(st.integers(1, 10**6), max_size=30), st.integers(1, 9))
def test_shares_add_up_to_the_penny_and_odd_pennies_go_round(amounts, n):
    sharers, paid = [Player(str(each)) for each in range(n)], Counter()
    for amount in amounts:
        paid.update(shares := purchases.share_out(amount, sharers))
        assert sum(shares.values()) == amount and max(paid.values()) - min(paid.values()) <= 1


def test_a_payment_goes_to_a_buyer_and_not_to_someone_who_paid_in_ahead():
    book = buy(book_of(transfer("ann", TIN, 2000)), "bo", 600)
    assert book.settling({"ann", "bo"}) == [Payment("bo", TIN, 200), Payment("cy", TIN, 200)]
    book = buy(Book(), "bo", 600)
    assert book.settling({"bo"}) == [Payment("ann", "bo", 200), Payment("cy", "bo", 200)]
    assert {each.creditor for each in book.settling({})} == {TIN}


@given(st.lists(st.integers(-30, 60), max_size=12), st.randoms())
def test_making_one_payment_changes_no_other_and_they_leave_nobody_in_the_red(held, rng):
    book = book_of(*(transfer(COMMON, f"p{n}", -each) for n, each in enumerate(held)))
    everyone = set(book.balances)
    plan = book.settling(everyone)
    while plan:
        book.post(transfer(*plan.pop(rng.randrange(len(plan)))))
        assert book.settling(everyone) == plan
    assert all(each > 0 for who, each in book.balances.items() if who != COMMON)


def test_an_entry_of_release_2_reads_as_its_debts_and_its_cash():
    bought = [
        Posting("biscuits", 320),
        Posting("fund", -120),
        Posting("owes", -100, "ann", "bo"),
        Posting("paid", -100, "bo"),
    ]
    assert fund.changes(fund.as_balances(bought)) == {
        TIN: -120,
        COMMON: -120,
        "ann": -100,
        "bo": 100,
    }


@given(st.integers(1, 50), st.integers(0, 60), st.integers(0, 60), st.lists(st.integers(1, 50)))
def test_refunds_in_any_parts_cancel_a_purchase_and_never_more(cost, tin, common, parts):
    postings = purchases.buy("bo", cost, players(), Book(tin, {COMMON: common})).postings()
    for part in [*parts, cost]:
        left = purchases.read(postings)
        assert min(*left.shares.values(), left.from_common, left.from_tin) >= 0
        assert left.from_tin <= left.amount
        postings += fund.reverse(purchases.refund(left, min(part, left.amount)).postings())
    assert not any(fund.changes(postings).values())


@pytest.mark.parametrize("buyer", ["bo", "cy"])
def test_undoing_a_purchase_leaves_everyone_paying_whom_they_were(buyer):
    book = buy(Book(), "bo", 900)
    plan, wrong = (
        book.settling({"bo", "cy"}),
        purchases.buy(buyer, 3000, players(), book).postings(),
    )
    for postings in (wrong, fund.reverse(wrong)):
        book.post(postings)
    assert book.settling({"bo", "cy"}) == plan
