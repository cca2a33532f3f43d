"""The Tea Game's worked examples, and what holds for every round."""

from collections import Counter
from datetime import date
from functools import partial
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.refusal import BadInput, IllegalMove, NotAllowed, NothingToDo
from games.tea_game import play as rules_of_play
from games.tea_game.cards import JOKER, PACKS, Pack, rank
from games.tea_game.draws import JokerDay, Turned, by_draw
from games.tea_game.fan import Fan
from games.tea_game.play import Occasion, Result
from games.tea_game.records import Record, losing_card, records_set
from games.tea_game.rules import Rules
from games.tea_game.shuffle import hash_of, new_secret, pack_of, shuffled
from games.tea_game.whiteboard import Claim, Exemption, Raised, Whiteboard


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
        ("7 June", (6, 7), True),
        ("both", (5, 17), True),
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
        fan.check_may_leave("bo")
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


def test_a_result_lists_every_card_turned_and_makes_its_loser_a_dealer():
    club = club_where(joker_today="ed")
    result = play(club, ["QH", JOKER], ann="5C", bo="5D", cy=JOKER, ed="2C")
    assert by_draw(result.turned) == [
        [
            Turned(0, "ann", 1, "5C", None, True),
            Turned(0, "bo", 2, "5D", None, True),
            Turned(0, "cy", 3, JOKER, "first joker", False),
            Turned(0, "ed", 4, "2C", None, False),
        ],
        [
            Turned(1, "ann", 1, "QH", "biscuits", True),
            Turned(1, "bo", 2, JOKER, "first joker", True),
        ],
    ]
    assert result.decided_by == "cards"
    assert club.board.exemptions == {"ann": Exemption("ann", 1, 3600)}


def test_cards_rank_from_two_to_ace_and_then_the_joker():
    assert [rank(card) for card in ("2C", "10H", "JD", "AS", JOKER)] == [2, 10, 11, 14, 15]


def test_a_pack_runs_from_queens_alone_to_four_decks_and_eight_jokers():
    assert [pack.size for pack in (Pack(12, 1, 0), Pack(2, 4, 8))] == [12, 216]
    for shape in [(1, 1, 0), (2, 0, 0), (2, 5, 0), (2, 1, -1), (2, 1, 9)]:
        with pytest.raises(BadInput):
            Pack(*shape)
    assert {
        "standard": Pack(2, 1, 2),
        "no-jokers": Pack(2, 1, 0),
        "piquet": Pack(7, 1, 2),
        "double": Pack(2, 2, 4),
    } == PACKS


def test_the_queen_of_diamonds_is_usually_just_a_queen():
    assert play(club_where(), ann="2C", bo="QD").biscuits == []


def fan_of(**positions):
    fan = Fan(54, [])
    for player, position in positions.items():
        fan.join(player, position)
    return fan


def test_a_volunteer_becomes_a_dealer_and_no_exemption_is_spent():
    club, fan = club_where(dealers=["bo"]), fan_of(ann=1, bo=None)
    club.board.exemptions["cy"] = Exemption("cy", 0, 0)
    fan.volunteer("ann")
    assert club.decide(fan, None) == Result("ann", "volunteer", [], ["cy"])
    assert list(club.board.exemptions) == ["bo", "ann"]
    assert not rules_of_play.exemptions_are_spent(fan.entrants, [])


def test_a_forfeit_earns_no_exemption():
    club, fan = club_where(), fan_of(ann=1)
    fan.join("bo", 2, forfeit=1)
    assert club.decide(fan, None) == Result("bo", "forfeit", [], [])
    assert club.board.exemptions == {}


def test_a_dealer_puts_a_card_back_and_one_who_has_lost_the_exemption_takes_the_first_free():
    fan = fan_of(ann=1, bo=None, cy=2)
    result = club_where(dealers=["ann"]).decide(fan, lambda draw: ["2C", "9C"])
    assert result.loser == "bo"
    assert [(each.position, each.dealt) for each in fan.entrants] == [
        (None, True),
        (1, False),
        (2, False),
    ]


def test_someone_left_without_a_card_in_a_full_fan_does_not_draw():
    fan = fan_of(ann=1, bo=2, cy=None)
    fan.size = 2
    assert club_where().decide(fan, lambda draw: ["2C", "9C"]).loser == "ann"
    assert [each.chance for each in fan.entrants] == [0.5, 0.5, 0]


def test_a_joker_holder_risks_only_a_joker_and_the_others_share_the_rest():
    club, fan = club_where(joker_today="ed"), fan_of(ann=1, bo=2, di=3, ed=4)
    club.today.drawn["di"] = 1
    club.decide(fan, lambda draw: ["2C", "3C", "4C", "5C"])
    chances = [each.chance for each in fan.entrants]
    assert chances == pytest.approx([25 / 54, 25 / 54, 2 / 54, 2 / 54])


def test_chances_never_add_up_to_more_than_a_certainty():
    club, fan = club_where(pack=Pack(12, 1, 8)), fan_of(cy=1, di=2, ed=3)
    club.today.drawn.update(["cy", "di", "ed"])
    club.decide(fan, lambda draw: ["QC", "KC", "AC"])
    assert [each.chance for each in fan.entrants] == pytest.approx([1 / 3] * 3)


def test_one_of_a_stalemates_players_can_volunteer_until_the_next_round_is_raised():
    board, fan = club_where().board, fan_of(ann=1, bo=2)
    when = Occasion(4, 50, date(2027, 3, 2), silent_h=["ann"])
    with pytest.raises(NothingToDo):
        rules_of_play.volunteer_after_stalemate("ann", fan, board, when, raised_since=True)
    with pytest.raises(NotAllowed):
        rules_of_play.volunteer_after_stalemate("cy", fan, board, when, raised_since=False)
    rules_of_play.volunteer_after_stalemate("ann", fan, board, when, raised_since=False)
    assert board.exemptions == {"ann": Exemption("ann", 4, 50, excuse="silent h")}


def test_a_round_raised_within_a_minute_leaves_the_loser_time_to_sign():
    board = Whiteboard(Rules(), {"ann": Exemption("ann", 1, 100)})
    assert (board.claim("ann"), board.claim("bo")) == (Claim.MAY_SIGN, None)
    board.raised = Raised(2, 161)
    assert board.claim("ann") is Claim.LATE
    board.raised = Raised(2, 160)
    assert board.claim("ann") is Claim.MAY_SIGN and not board.sits_out("ann")
    assert board.sign("ann") == Exemption("ann", 1, 100, signed=True, signed_during=2)
    assert board.sits_out("ann")


def test_only_the_loser_signs_and_only_once():
    board = club_where(dealers=["ann"]).board
    for player in ("ann", "bo"):
        with pytest.raises(NothingToDo):
            board.sign(player)


def test_where_dealers_draw_nobody_sits_out():
    assert not club_where(dealers=["ann"], dealers_draw="on").board.sits_out("ann")


@pytest.mark.parametrize(
    ("whiteboard", "norway", "excuse"),
    [("on", False, None), ("on", True, "norway"), ("off", True, "whiteboard off")],
)
def test_an_exemption_says_why_it_needs_no_signature(whiteboard, norway, excuse):
    board = club_where(whiteboard=whiteboard).board
    board.earn("ann", 1, 5, silent_h=False, norway=norway)
    assert board.exemptions == {"ann": Exemption("ann", 1, 5, excuse=excuse)}


def test_a_round_played_with_the_whiteboard_off_excuses_those_who_had_not_signed():
    signed, excused = Exemption("bo", 1, 0, signed=True), Exemption("cy", 1, 0, excuse="norway")
    held = {"ann": Exemption("ann", 1, 0), "bo": signed, "cy": excused}
    board = Whiteboard(Rules(whiteboard="off"), held, Raised(2, 3600))
    assert board.wipe_unsigned() == []
    assert list(held.values()) == [Exemption("ann", 1, 0, excuse="whiteboard off"), signed, excused]


def test_a_higher_losing_card_and_more_jokers_in_a_day_are_records():
    club = club_where(joker_today="ed")
    lost = losing_card(play(club, ann="QS", bo="KS").turned, "ann")
    assert records_set([Record("card", 11, 1)], 2, lost, club.today) == [
        Record("card", 12, 2),
        Record("jokers", 1, 2),
    ]
    assert records_set([Record("jokers", 1, 1)], 2, None, club.today) == []


def test_a_round_lost_by_a_joker_or_without_cards_has_no_losing_card():
    result = play(club_where(joker_today="ed"), ed=JOKER, ann="2D")
    assert losing_card(result.turned, "ed") is None and losing_card([], "ed") is None


def test_a_mistyped_secret_is_refused():
    with pytest.raises(BadInput):
        pack_of("r2d1j2-1234")
