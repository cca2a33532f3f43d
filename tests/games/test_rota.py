"""The rota's rule: whose turn it is, the cards, and the calendar."""

from collections import Counter
from datetime import date, datetime
from functools import partial
from itertools import islice, pairwise
from random import Random
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rota.recurrence import Recurrence
from games.rota.turns import Rota, draw
from games.tea_game.cards import JOKER, Pack
from games.tea_game.shuffle import new_secret, shuffled
from games.tea_game.week import Hours

LONDON = ZoneInfo("Europe/London")


class Chore:
    def __init__(self, seed=1, needs=1):
        self.rota, self.rng, self.needs, self.draws = Rota({}), Random(seed), needs, [[]]

    def draw(self, present, at_home=""):
        positions = {player: at for at, player in enumerate(present, 1)}
        shuffle = partial(shuffled, new_secret(Pack(), self.rng))
        chosen = draw(
            self.rota.line(present, self.draws[-1]), self.needs, positions, shuffle
        ).chosen
        for player in chosen:
            self.rota.give(player)
        self.rota.excuse_the_away(present, at_home)
        self.draws.append(chosen)
        return "".join(chosen)

    def run(self, present, draws):
        return "".join(self.draw(present) for _ in range(draws))

    def spread(self, among):
        counts = Counter(player for each in self.draws for player in each)
        return max(counts[each] for each in among) - min(counts[each] for each in among)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(), st.integers(1, 3), st.lists(st.sets(st.sampled_from("vwxyz")), max_size=50))
def test_whoever_comes_and_goes_the_regulars_are_within_one_and_nobody_has_it_twice_running(
    seed, needs, visitors
):
    chore = Chore(seed, needs)
    for others in visitors:
        present = [*"abcdef", *sorted(others)]
        chosen = chore.draw(present, at_home="vw")
        assert len(set(chosen)) == needs and set(chosen) <= set(present)
        assert chore.spread("abcdef") <= 1
    assert not any({*a} & {*b} for a, b in pairwise(chore.draws))


def test_the_cards_choose_evenly_among_those_still_to_go():
    firsts = Counter(Chore(seed).draw("abcde") for seed in range(1000))
    # Chi-squared, at one in a thousand for four degrees of freedom.
    assert sum((firsts[each] - 200) ** 2 / 200 for each in "abcde") < 18.5


@pytest.mark.parametrize("seed", range(5))
def test_being_away_for_the_end_of_a_cycle_dodges_nothing(seed):
    chore = Chore(seed)
    (last,) = set("abcde") - set(chore.run("abcde", 4))
    chore.run("abcde".replace(last, ""), 2)
    assert chore.draw("abcde") == last
    chore.run("abcde", 8)
    assert chore.spread("abcde") == 0


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("away", ["e", "cde"])
def test_nobody_owes_a_backlog_and_a_newcomer_joins_the_present_cycle(seed, away):
    chore, stayed = Chore(seed), [each for each in "abcde" if each not in away]
    chore.run("abcde", 5)
    had = chore.run(stayed, 6 * len(stayed) + 1)[-1]
    assert sorted(had + chore.run("abcdez", 5)) == sorted(chore.run("abcdez", 6)) == list("abcdez")


def test_someone_alone_on_fridays_does_not_upset_the_others_order():
    chore = Chore()
    for _ in range(50):
        for _ in range(4):
            chore.draw("abcdefghx")
            assert chore.spread("abcdefgh") <= 1
        assert chore.draw("x", at_home="abcdefgh") == "x"


@pytest.mark.parametrize(
    ("line", "wanted", "packs", "chosen"),
    [
        (["abc"], 1, [["9C", "2C", JOKER]], "b"),
        (["abc"], 1, [[JOKER, JOKER, JOKER], ["5C", "5D", "9C"], ["8C", "3C"]], "b"),
        (["abc"], 2, [["9C", "2C", "9D"], ["KC", "3C"]], "bc"),
        (["abc"], 2, [["2D", "2C", "9D"]], "ab"),
        (["c", "ab"], 2, [["AC", "KC"]], "cb"),
        (["c", "ab"], 1, [], "c"),
        (["a", "b"], 3, [], "ab"),
    ],
)
def test_the_lowest_cards_have_it_and_only_a_tie_that_matters_is_faced_off(
    line, wanted, packs, chosen
):
    drawn = draw(line, wanted, {"a": 1, "b": 2, "c": 3}, packs.__getitem__)
    assert "".join(drawn.chosen) == chosen
    assert len({each.draw for each in drawn.turned}) == len(packs)


EASTER = {date(2027, 3, 26), date(2027, 3, 29)}
SHUT = {date(2027, 3, day) for day in range(8, 20)}


@pytest.mark.parametrize(
    ("schedule", "now", "off", "draws"),
    [
        ({"days": (0,)}, "03-20", EASTER, "03-22 03-30 04-05"),
        ({"days": (4,)}, "03-25", EASTER, "03-30 04-02 04-09"),
        ({"days": (0, 3)}, "03-23", EASTER, "03-25 04-01 04-05"),
        ({"days": (5,)}, "03-02", (), "03-06 03-13 03-20"),
        ({"days": (2,)}, "03-02", SHUT, "03-03 03-22 03-24"),
        (
            {"days": (0,), "every": "fortnight", "start": date(2027, 3, 1)},
            "03-09",
            EASTER,
            "03-15 03-30 04-12",
        ),
        ({"days": (0,), "every": "month", "nth": 1}, "03-02", (), "04-05 05-03 06-07"),
        ({"days": (4,), "every": "month", "nth": -1}, "03-02", EASTER, "03-30 04-30 05-28"),
        (
            {"days": (), "every": "month", "start": date(2027, 3, 15)},
            "03-02",
            (),
            "03-15 04-15 05-17",
        ),
        (
            {"days": (), "every": "month", "start": date(2027, 1, 31)},
            "02-02",
            (),
            "03-01 03-31 04-30",
        ),
    ],
)
def test_the_next_three_draws(schedule, now, off, draws):
    now = datetime.fromisoformat(f"2027-{now}T12:00Z").timestamp()
    coming = Recurrence(times=(570,), **schedule).after(now, LONDON, Hours(), off.__contains__)
    said = [datetime.fromtimestamp(each, LONDON) for each in islice(coming, 3)]
    assert [f"{each:%m-%d %H:%M}" for each in said] == [f"{day} 09:30" for day in draws.split()]
