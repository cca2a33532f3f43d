"""What a tap on an open round needs, read in one statement."""

from games.tea_game.fan import Fan
from games.tea_game.whiteboard import Whiteboard
from storage import duties, exemptions, rounds
from storage.clubs import Club
from storage.connection import Db
from storage.duties import Forfeit
from storage.rounds import Round
from storage.rows import together


def read(db: Db, club: Club, round: Round) -> tuple[Fan, Whiteboard, list[Forfeit]]:
    entrants, held, owed = together(
        db,
        rounds.ENTRANTS.where(rounds.IN_ROUND, round.id),
        exemptions.EXEMPTIONS.where(exemptions.HELD_IN, club.id),
        duties.FORFEITS.where(duties.OWED_IN, club.id),
    )
    return rounds.fan_of(round, entrants), exemptions.whiteboard_of(held, club, round), owed
