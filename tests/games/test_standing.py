"""Official players, guests, who votes, forfeits and annulling."""

from collections import Counter

import pytest

from games.refusal import BadInput, NotAllowed, NothingToDo
from games.tea_game import admission, annul, forfeits
from games.tea_game.cards import JOKER
from games.tea_game.draws import JokerDay, Turned
from games.tea_game.electorate import electorate, lately_since
from games.tea_game.fan import Entrant, Fan
from games.tea_game.players import Player, combined, is_founding
from games.tea_game.rules import Rules
from games.tea_game.whiteboard import Exemption, Whiteboard

DAY = 24 * 3600


def test_whoever_plays_within_14_days_of_the_first_round_is_official():
    assert is_founding(None, 99 * DAY) and is_founding(DAY, 15 * DAY - 1)
    assert not is_founding(DAY, 15 * DAY)
    (ann := Player("ann")).note_round(5, "mon", founding=True)
    assert ann == Player("ann", "official", days_played=1, last_day="mon", last_played_at=5)


@pytest.mark.parametrize(
    ("player", "guests", "founding", "asks"),
    [
        (Player("bo"), "welcome", False, False),
        (Player("bo"), "admitted", False, True),
        (Player("bo"), "admitted", True, False),
        (Player("bo", "guest", admitted=True), "admitted", False, False),
        (Player("bo", "official"), "admitted", False, False),
    ],
)
def test_a_club_can_have_every_guest_admitted_first(player, guests, founding, asks):
    assert admission.must_ask_to_join(player, Rules(guests=guests), founding=founding) is asks


def test_an_objection_holds_a_guest_out_until_they_are_admitted():
    bo = Player("bo", "guest", admitted=True)
    admission.object_to(bo, "ann", ["ann"])
    assert bo == Player("bo", "held out", objected_to=True)
    with pytest.raises(NotAllowed):
        admission.must_ask_to_join(bo, Rules(), founding=True)
    with pytest.raises(NothingToDo):
        admission.object_to(bo, "ann", ["ann"])
    admission.check_admittable(bo)
    admission.admit(bo)
    assert bo == Player("bo", "guest", objected_to=True, admitted=True)


@pytest.mark.parametrize(
    "player", [Player("bo", "official"), Player("cy", "guest"), Player("ann", "guest")]
)
def test_nobody_objects_to_an_official_player_a_voter_or_themselves(player):
    with pytest.raises(NotAllowed):
        admission.object_to(player, "ann", ["cy"])


def test_admitting_is_for_those_who_cannot_play_and_demotes_nobody():
    admission.check_admittable(Player("bo", "guest"))
    admission.check_admittable(Player("bo", "held out", admitted=True))
    for player in (Player("bo", "guest", admitted=True), official := Player("bo", "official")):
        with pytest.raises(NothingToDo):
            admission.check_admittable(player)
    admission.admit(official)
    assert official.standing == "official"


def test_a_removed_player_stays_a_guest_until_they_are_promoted():
    bo = Player("bo", "official", days_played=9)
    with pytest.raises(NothingToDo):
        admission.check_promotable(bo)
    admission.remove(bo)
    bo.note_round(0, "mon", founding=True)
    assert bo.standing == "guest"
    with pytest.raises(NothingToDo):
        admission.remove(bo)
    admission.check_promotable(bo)
    admission.promote(bo)
    assert (bo.standing, bo.objected_to) == ("official", False)


def test_merged_clubs_keep_a_players_better_standing_and_latest_round():
    guest = Player("bo", "guest", True, False, 5, "tue", 20, odd_pennies=1, pinged=True)
    official = Player("bo", "official", False, True, 3, "mon", 10, odd_pennies=2)
    merged = Player("bo", "official", False, True, 5, "tue", 20, odd_pennies=3, pinged=True)
    assert combined(guest, official) == combined(official, guest) == merged
    assert combined(Player("bo"), guest) == guest
    assert combined(official, Player("bo", "held out")).standing == "held out"


def test_voters_played_in_the_30_days_up_to_the_latest_round():
    assert lately_since(100 * DAY) == 70 * DAY
    with pytest.raises(NothingToDo):
        lately_since(None)


def test_guests_of_the_last_seven_days_vote_on_what_affects_them():
    lately = [
        Player("ann", "official", last_played_at=0),
        Player("bo", "guest", last_played_at=3 * DAY),
        Player("cy", "guest", last_played_at=3 * DAY - 1),
        Player("di", "held out", last_played_at=9 * DAY),
        Player("ed", "guest"),
    ]
    assert electorate(lately, 10 * DAY, with_guests=True) == (["ann", "bo"], [])
    assert electorate(lately, 10 * DAY, with_guests=False) == (["ann"], [])


def test_an_electorate_names_those_whom_it_made_official():
    found = electorate([Player("bo", "guest")], 0, with_guests=True)
    assert found == (["bo"], [Player("bo", "official")])


def test_a_forfeit_is_for_someone_who_has_played_and_is_decided_without_them():
    board = Whiteboard(Rules(), {})
    with pytest.raises(BadInput):
        forfeits.accuse(Player("bo"), "round", board)
    forfeits.accuse(Player("bo", last_played_at=0), "round", board)
    assert forfeits.jury(["ann", "bo", "cy"], "bo") == ["ann", "cy"]


def test_only_a_dealer_can_forfeit_an_exemption():
    bo, board = Player("bo", last_played_at=0), Whiteboard(Rules(), {"bo": Exemption("bo", 1, 0)})
    forfeits.accuse(bo, "exemption", board)
    forfeits.take_exemption("bo", board)
    with pytest.raises(NothingToDo):
        forfeits.accuse(bo, "exemption", board)
    with pytest.raises(NothingToDo):
        forfeits.take_exemption("bo", board)


def test_a_rounds_own_players_annul_it_and_those_away_are_asked_only_to_make_two():
    players = ["ann", "bo", "cy"]
    assert annul.jury("ann", players, ["ann", "bo"]) == ["ann", "bo"]
    assert annul.jury("ann", players, ["ann"]) == players
    with pytest.raises(NotAllowed):
        annul.jury("di", players, players)


def on_their_second_day(name, standing="guest", **more):
    return Player(name, standing, days_played=2, last_day="mon", last_played_at=5, **more)


def test_annulling_takes_back_a_promotion_and_a_joker_but_nothing_that_happened_since():
    before = [on_their_second_day("ann"), on_their_second_day("bo"), Player("cy")]
    now = {
        "ann": Player("ann", "official", days_played=3, last_day="tue", odd_pennies=1),
        "bo": Player("bo", "held out", days_played=3, last_day="tue"),
        "cy": Player("cy", "guest", days_played=1, last_day="tue", last_played_at=20 * DAY),
    }
    turned = [Turned(0, "ann", 1, JOKER, None, False), Turned(0, "bo", 2, "2C", None, True)]
    round = annul.PlayedRound(20 * DAY, "tue", Fan(54, []), turned)
    annulled = annul.annul(round, annul.Standings(0, before), now, JokerDay(Counter(ann=2, bo=1)))
    assert annulled == (
        [
            on_their_second_day("ann", odd_pennies=1),
            on_their_second_day("bo", "held out"),
            Player("cy"),
        ],
        JokerDay(Counter(ann=1, bo=1)),
        None,
    )


@pytest.mark.parametrize(("forfeit", "owed"), [(7, True), (None, False)])
def test_annulling_the_first_round_unmakes_its_founders_and_a_forfeit_is_owed_again(forfeit, owed):
    maker = Entrant("ann", 1, volunteered=1, forfeit=forfeit)
    annulled = annul.annul(
        annul.PlayedRound(0, "mon", Fan(54, [maker]), []),
        annul.Standings(None, [Player("ann")]),
        {"ann": Player("ann", "official")},
        JokerDay(Counter()),
    )
    assert (annulled.players, annulled.owes_again) == ([Player("ann")], maker if owed else None)
