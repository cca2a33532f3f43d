"""The Tea Game's worked examples, and what holds for every round."""

from collections import Counter
from datetime import date
from functools import partial
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.refusal import BadInput, IllegalMove, NotAllowed
from games.tea_game import play as rules_of_play
from games.tea_game.cards import JOKER, PACKS, Pack
from games.tea_game.draws import JokerDay
from games.tea_game.fan import Fan
from games.tea_game.play import Occasion
from games.tea_game.records import Record, losing_card, records_set
from games.tea_game.rules import Rules
from games.tea_game.shuffle import hash_of, new_secret, pack_of, shuffled
from games.tea_game.whiteboard import Raised, Whiteboard


class Club:
    def __init__(self, joker_today=None, **rules):
        self.board = Whiteboard(Rules(**rules), {})
        self.today = JokerDay(Counter([joker_today] if joker_today else []))
        self.now, self.round, self.day = 0, 0, date(2027, 3, 2)

    def raise_round(self):
        self.now, self.round = self.now + 3600, self.round + 1
        self.board.raised = Raised(self.round, self.now)

    def decide(self, fan, shuffle):
        if self.board.raised is None:
            self.raise_round()
        when = Occasion(self.round, self.now, self.day)
        result = rules_of_play.play(
            fan, self.board.rules.pack, shuffle, self.board, self.today, when
        )
        self.board.raised = None
        return result


def club_where(dealers=(), **more):
    club = Club(**more)
    for dealer in dealers:
        club.board.earn(dealer, 0, 0, silent_h=False, norway=False)
        club.board.sign(dealer)
    return club


def play(club, *face_offs, **cards):
    """A dealer's card is None. Each face-off is the cards of the tied players, in order."""
    fan = Fan(54, [])
    for position, (player, card) in enumerate(cards.items(), 1):
        fan.join(player, position if card else None)
    return club.decide(fan, [list(cards.values()), *face_offs].__getitem__)


def test_a_queen_loses_to_three_aces_and_a_joker():
    club = club_where()
    result = play(club, ann="QS", bo="AH", cy="AC", di="AD", ed=JOKER)
    assert result.loser == "ann" and club.today.protects("ed")
    assert losing_card(result.turned, "ann").card == "QS"


def test_the_queen_of_hearts_can_bring_both_jobs():
    result = play(club_where(), ann="QH", bo="KC")
    assert (result.loser, result.biscuits) == ("ann", ["ann"])


def test_the_loomis_rule_carries_an_exemption_across_a_missed_round():
    club = club_where()
    play(club, ann="2C", bo="9C")
    club.board.sign("ann")
    play(club, bo="9C", cy="2C")
    club.board.sign("cy")
    assert play(club, ann=None, cy=None, bo="9C", di="4D").loser == "di"
    assert list(club.board.exemptions) == ["di"]


def test_signing_just_after_the_round_was_raised_is_too_late():
    club = club_where()
    play(club, ann="2C", bo="9C")
    club.raise_round()
    club.board.sign("ann")
    result = play(club, ann="3C", bo="8D")
    assert (result.loser, result.voided) == ("ann", ["ann"])


def test_a_joker_holders_two_cannot_lose():
    assert play(club_where(joker_today="ed"), ed="2C", ann="KD", bo="AS").loser == "ann"


def test_a_second_joker_loses_to_a_two():
    club = club_where(joker_today="ed")
    assert play(club, ed=JOKER, ann="2D").loser == "ed"
    assert not club.today.protects("ed")


def test_yesterdays_joker_does_not_make_todays_a_second():
    club = club_where(joker_today="ed")
    club.today = JokerDay(Counter())
    assert play(club, ed=JOKER, ann="AD", bo="KD").loser == "bo"
    assert club.today.protects("ed")


def test_face_offs_repeat_as_often_as_it_takes():
    result = play(club_where(), ["JC", "JS"], ["7H", "6H"], ann="5C", bo="5D", cy="9S")
    assert result.loser == "bo" and losing_card(result.turned, "bo").card == "6H"


def test_two_jokers_in_a_face_off_tie_and_protect_from_the_next_round():
    club = club_where()
    assert play(club, [JOKER, JOKER], ["4S", "8S"], ann="5C", bo="5D", cy="9S").loser == "ann"
    assert club.today.protects("ann") and club.today.protects("bo")


def test_a_dealer_and_a_joker_is_a_stalemate():
    club = club_where(dealers=["ann"])
    assert play(club, ann=None, bo=JOKER).decided_by == "stalemate"
    assert list(club.board.exemptions) == ["ann"]


def test_a_round_of_only_dealers_spends_their_exemptions():
    club = club_where(dealers=["ann", "bo"])
    assert play(club, ann=None, bo=None).loser is None
    assert club.board.exemptions == {}


def test_only_the_unsigned_of_two_exemptions_is_void():
    club = club_where(dealers=["cy"])
    play(club, ann="2C", bo="9C")
    assert play(club, bo="9C", di="3C").voided == ["ann"]
    assert list(club.board.exemptions) == ["cy", "di"]


def test_two_automatic_losses_face_off():
    club = club_where(joker_today="ed")
    club.today.drawn["di"] = 1
    assert play(club, ["KS", "3S"], ed=JOKER, di=JOKER, ann="2C").loser == "di"


def test_a_queen_in_a_face_off_is_a_duty_of_its_own():
    assert play(club_where(), ["QH", "2C"], ann="QH", bo="QS").biscuits == ["ann", "ann"]


def test_switches_change_who_draws_and_who_buys():
    club = club_where(dealers=["ann"], dealers_draw="on", red_queens="both")
    result = play(club, ann="2C", bo="QD")
    assert (result.loser, result.biscuits) == ("ann", ["bo"])


@pytest.mark.parametrize(
    ("norway", "day", "excused"),
    [
        ("17 May", (5, 17), True),
        ("17 May", (6, 7), False),
        ("7 June", (5, 17), False),
        ("both", (6, 7), True),
    ],
)
def test_norway_excuses_a_signature(norway, day, excused):
    club = club_where(norway=norway)
    club.day = date(2027, *day)
    play(club, ann="2C", bo="9C")
    assert (play(club, bo="2C", cy="9C").voided == []) is excused


def test_the_oldest_forfeit_outranks_volunteers_and_exemptions():
    club, fan = club_where(dealers=["bo"]), Fan(54, [])
    fan.join("ann", 1)
    fan.volunteer("ann")
    fan.join("cy", 2, forfeit=9)
    fan.join("bo", None, forfeit=4)
    with pytest.raises(NotAllowed):
        fan.leave("bo")
    held = dict(club.board.exemptions)
    assert club.decide(fan, None).loser == "bo" and club.board.exemptions == held


def test_a_full_fan_says_so():
    fan = Fan(2, [])
    for player in ("ann", "bo"):
        fan.join(player, fan.pick(None, Random(0)))
    with pytest.raises(IllegalMove, match="no card left"):
        fan.pick(None, Random(0))


def test_a_card_that_beat_nothing_is_no_record_and_nor_is_equalling_one():
    result = play(club_where(), ann="AS", bo=JOKER)
    assert result.loser == "ann" and losing_card(result.turned, "ann") is None
    lost = losing_card(play(club_where(), ann="9S", bo="KS").turned, "ann")
    assert records_set([Record("card", 9, 1)], 2, lost, JokerDay(Counter())) == []


def test_the_packs_have_their_sizes():
    assert [len(pack.cards()) for pack in PACKS.values()] == [54, 52, 34, 108]
    with pytest.raises(BadInput):
        Pack(lowest=13)


packs = st.builds(Pack, st.integers(2, 12), st.integers(1, 4), st.integers(0, 8))
players = st.sampled_from("abcdefgh")


@given(packs, st.sets(players, min_size=2), st.sets(players), st.lists(players), st.integers())
def test_a_round_has_one_loser_or_is_a_stalemate_and_the_exempt_lose_only_by_a_joker(
    pack, playing, dealers, jokers, seed
):
    club, rng, fan = club_where(dealers=dealers, pack=pack), Random(seed), Fan(pack.size, [])
    club.today.drawn.update(jokers)
    protected = {player for player in playing if club.today.protects(player)}
    for player in sorted(playing):
        fan.join(player, fan.pick(None, rng))
    result = club.decide(fan, partial(shuffled, new_secret(pack, rng)))

    opening = {each.player: each.card for each in result.turned if each.draw == 0}
    assert set(opening) == playing - dealers
    safe = {
        player
        for player, card in opening.items()
        if (jokers.count(player) == 0 if card == JOKER else player in protected)
    }
    assert result.loser in (set(opening) - safe or {None})
    assert result.loser not in protected or opening[result.loser] == JOKER


def test_each_position_of_the_fan_is_equally_likely_to_lose():
    rng, losses, rounds = Random(5), Counter(), 5400
    for _ in range(rounds):
        fan = Fan(54, [])
        for position in range(1, 55):
            fan.entrants.append(rules_of_play.Entrant(str(position), position, position))
        losses[Club().decide(fan, partial(shuffled, new_secret(Pack(), rng))).loser] += 1
    chi_squared = sum((losses[str(at)] - rounds / 54) ** 2 / (rounds / 54) for at in range(1, 55))
    # The 99.9th centile for 53 degrees of freedom.
    assert chi_squared < 90.6


@given(packs, st.integers(), st.integers(0, 5))
def test_a_shuffle_is_the_whole_pack_that_its_secret_names(pack, seed, draw):
    secret = new_secret(pack, Random(seed))
    assert pack_of(secret) == pack and sorted(shuffled(secret, draw)) == sorted(pack.cards())


def test_the_shuffle_never_changes():
    """The expected values come from the shell commands in docs/fair-play.md."""
    secret = "r2d1j2-216363698b529b4a97b750923ceb3ffd"
    assert hash_of(secret) == "7e96fefc55db892eb67aad292c47bbf4e07bf58042b3a813034a6484f76e6814"
    assert shuffled(secret, 0)[:5] == ["9C", "2S", "JC", "2H", "QH"]
