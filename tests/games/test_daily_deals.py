"""Choosing a day's deal, its par and its review."""

from random import Random

import pytest

from bot.features.tables.decks import standard_deck
from games.queens_party import deals, review
from games.queens_party.deck import Deck
from tests.support.leaks import leaks

DECK = standard_deck()


@pytest.mark.parametrize("seed", "abc")
def test_a_chosen_deal_is_long_and_its_par_can_be_found_again(seed):
    deal, par = deals.choose(seed, DECK)
    games = [deal.play(look, deals.careful) for look in deals.LOOKS]
    assert min(each.draws for each in games) >= 7 and deal.par() == par and deal.number
    assert abs(games[0].score - par) <= 1


def test_a_deck_with_no_good_deal_still_gets_one():
    short = Deck((DECK.faces[-4], DECK.faces[-1]), (0,) * 30 + (1,) * 20)
    deal, par = deals.choose("a", short)
    assert par > 0 and deal.play(deals.LOOKS[0], deals.careful).draws < 7


def test_a_review_finds_fault_only_with_careless_play():
    missed = {"careful": [], "careless": []}
    for number in range(12):
        deal = deals.Deal("review", number, DECK)
        for name, player in (("careful", deals.careful), ("careless", deals.careless(Random(0)))):
            moves = deal.play(deals.LOOKS[0], player).moves
            choices = list(review.choices(deal.set_up(), 0, moves))
            assert review.mattered_most(choices).missed == max(each.missed for each in choices)
            missed[name] += [each for each in choices if each.missed]
    assert missed["careful"] == []
    assert {each.best.verb for each in missed["careless"]} >= {"match", "replace", "discard"}


@pytest.mark.parametrize("number", range(4))
def test_par_the_highlights_and_the_review_use_no_hidden_card(number):
    assert leaks(deals.Deal("leaks", number, DECK), Random(number)) == []
