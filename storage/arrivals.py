"""What every request needs from a server's file, read in one statement."""

from typing import NamedTuple

from games.tea_game.players import Player
from storage import clubs, deliveries, notes, people
from storage.clubs import Club, Policy
from storage.connection import Db
from storage.people import Person
from storage.rows import together


class Arrival(NamedTuple):
    # Whether this delivery has had its effect already.
    repeated: bool
    policy: Policy
    person: Person
    # The channel's club, and the person's standing in it.
    club: Club | None
    player: Player


def read(db: Db, user: str, channel: str, delivery: str | None, stamp: float) -> Arrival:
    seen, policy, person, club, player = together(
        db,
        deliveries.as_new_as(delivery, stamp),
        notes.NOTES.where("name = ?", clubs.POLICY),
        people.PEOPLE.where("id = ?", user),
        clubs.CLUBS.where(f"id = {clubs.OF_CHANNEL}", channel),
        people.PLAYERS.where(f"id = ? AND club = {clubs.OF_CHANNEL}", user, channel),
    )
    return Arrival(
        bool(seen),
        clubs.policy_in(policy[0].value if policy else None),
        person[0] if person else Person(user),
        club[0] if club else None,
        player[0] if player else Player(user),
    )
