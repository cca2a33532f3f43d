"""All that a server's file holds about its clubs and games, as plain data."""

import json
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Any

import msgspec

from games.tea_game.draws import by_draw
from games.tea_game.shuffle import hash_of
from storage import clubs, duties, exemptions, ledger, people, rounds, tables, votes
from storage.connection import Db

FORMAT = 1
Document = dict[str, Any]
Track = Callable[[list[rounds.Round]], Iterable[rounds.Round]]


def iso(instant: float) -> str:
    return datetime.fromtimestamp(instant, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def export(db: Db, track: Track = iter) -> Document:
    return {
        "format": FORMAT,
        "clubs": [_club(db, club, track) for club in clubs.CLUBS.all(db)],
        "games": [_game(db, table) for table in tables.TABLES.all(db)],
        "people": _each(people.PEOPLE.all(db)),
        "policy": _plain(clubs.policy(db)),
    }


def _plain(row: msgspec.Struct) -> Document:
    fields: Document = msgspec.to_builtins(row)
    fields.pop("club", None)
    return {
        name: iso(value) if name.endswith("_at") and value is not None else value
        for name, value in fields.items()
    }


def _each(rows: Iterable[msgspec.Struct]) -> list[Document]:
    return [_plain(row) for row in rows]


def _club(db: Db, club: clubs.Club, track: Track) -> Document:
    mine = ("club = ?", club.id)
    every = [
        _round(db, each) for each in track(rounds.ROUNDS.all(db, "club = ? ORDER BY id", club.id))
    ]
    return _plain(club) | {
        "rounds": [each for each in every if each["status"] == "played"],
        "other_rounds": [each for each in every if each["status"] != "played"],
        "players": _each(people.PLAYERS.all(db, *mine)),
        "exemptions": _each(exemptions.EXEMPTIONS.all(db, *mine)),
        "voided": _each(exemptions.VOIDS.all(db, *mine)),
        "jokers": _each(exemptions.JOKERS.all(db, *mine)),
        "records": _each(rounds.records(db, club.id)),
        "duties": _each(duties.DUTIES.all(db, "club = ? ORDER BY id", club.id)),
        "forfeits": _each(duties.FORFEITS.all(db, *mine)),
        "house_rules": _each(clubs.HOUSE_RULES.all(db, *mine)),
        "votes": [
            _plain(vote) | {"ballots": {b.player: b.aye for b in votes.count(db, vote).ballots}}
            for vote in votes.VOTES.all(db, *mine)
        ],
        "fund": ledger.in_fund(db, club.id),
        "debts": [debt._asdict() for debt in ledger.debts(db, club.id)],
        "ledger": [
            _plain(entry) | {"postings": _each(ledger.postings(db, entry.id))}
            for entry in ledger.ENTRIES.all(db, "club = ? ORDER BY id", club.id)
        ],
    }


def _round(db: Db, round: rounds.Round) -> Document:
    entrants, turned = rounds.fan(db, round).entrants, rounds.turned(db, round.id)
    return _plain(round) | {
        # An open round's secret would give its cards away.
        "secret": None if round.status == "open" else round.secret,
        "hash": hash_of(round.secret),
        "players": [each.player for each in entrants],
        "dealers": [each.player for each in entrants if each.dealt],
        "draws": [{each.player: each.card for each in draw} for draw in by_draw(turned)],
        "biscuits": [each.player for each in turned if each.action == "biscuits"],
        "entrants": _each(entrants),
    }


def _game(db: Db, table: tables.Table) -> Document:
    seats, snapshot = tables.seats(db, table.id), tables.snapshot(db, table.id)
    finished = table.status == "finished"
    return _plain(table) | {
        "club": table.club,
        "ended_by": table.ended_by if finished else None,
        "abandoned_because": None if finished else table.ended_by,
        "players": [seat.player for seat in seats],
        "scores": {seat.player: seat.score for seat in seats if finished},
        "seats": _each(seats),
        "moves": _each(tables.moves(db, table.id)),
        # While a game is on, its snapshot is everyone's hand.
        "snapshot": json.loads(snapshot.state) if snapshot and table.ended_at is not None else None,
    }
