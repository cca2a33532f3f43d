"""Reading several tables in one statement."""

from contextlib import closing

from games.tea_game.fan import Entrant
from storage import arrivals, clubs, notes, people, rounds
from storage.connection import open_db
from storage.rows import together


def test_each_query_gets_its_own_rows_in_its_own_order_with_exact_values(tmp_path):
    with closing(open_db(tmp_path / "server.db")) as db:
        club = clubs.CLUBS.add(db, clubs.Club(0, None, 1803981610.1234567, "UTC"))
        round = rounds.ROUNDS.add(db, rounds.Round(0, club.id, "C", None, False, "ann", 0, 1, "s"))
        entrants = [Entrant(name, n, agreed=n == 2) for n, name in enumerate(["cy", "ann", "bo"])]
        rounds.ENTRANTS.save_all(db, entrants, round.id)
        assert together(
            db,
            rounds.ENTRANTS.where(rounds.IN_ROUND, round.id),
            notes.NOTES.where("name = ?", "absent"),
            clubs.CLUBS.where("id = ?", club.id),
        ) == [entrants, [], [club]]


def test_an_arrival_finds_the_channels_own_club_before_the_main_one(tmp_path):
    with closing(open_db(tmp_path / "server.db")) as db:
        for channel, standing in ((None, "official"), ("upstairs", "guest")):
            club = clubs.CLUBS.add(db, clubs.Club(0, channel, 0, "UTC"))
            people.PLAYERS.save(db, people.Player("bo", standing=standing), club.id)
        found = [arrivals.read(db, "bo", each, None, 0) for each in ("upstairs", "elsewhere")]
    assert [(each.club.id, each.player.standing) for each in found] == [
        (2, "guest"),
        (1, "official"),
    ]
