"""All that a server's file holds about its clubs and games, as plain data."""

import json
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from math import inf
from typing import Any

import msgspec

from games.tea_game.draws import by_draw
from games.tea_game.fund import COMMON
from games.tea_game.shuffle import hash_of
from storage import (
    chores,
    clubs,
    dailies,
    duties,
    exemptions,
    ledger,
    members,
    names,
    people,
    rounds,
    tables,
    turns,
    votes,
)
from storage.connection import Db

FORMAT = 1
Document = dict[str, Any]
# It is given the rounds' ids, and can show progress through them.
Track = Callable[[list[int]], Iterable[int]]


def iso(instant: float) -> str:
    return datetime.fromtimestamp(instant, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def as_json(value: object) -> Iterator[str]:
    """What json.dumps would write, in pieces, so that no long list is ever held whole."""
    if isinstance(value, Iterator):
        yield "["
        for place, item in enumerate(value):
            yield ", " * bool(place)
            yield from as_json(item)
        yield "]"
    elif isinstance(value, dict) and any(isinstance(each, Iterator) for each in value.values()):
        for place, (key, item) in enumerate(value.items()):
            yield f"{', ' if place else '{'}{json.dumps(key)}: "
            yield from as_json(item)
        yield "}"
    else:
        yield json.dumps(value)


def lazily(db: Db, track: Track = iter) -> Document:
    """The export, with iterators for the lists that grow. Each reads `db` when it is used."""
    return {
        "format": FORMAT,
        "clubs": (_club(db, club, track) for club in clubs.every(db)),
        "games": (_game(db, table) for table in tables.TABLES.each(db)),
        "people": _each(people.PEOPLE.each(db)),
        "names": {each.id: each.name for each in names.NAMES.each(db)},
        "policy": _plain(clubs.policy(db)),
    }


def _plain(row: msgspec.Struct) -> Document:
    fields: Document = msgspec.to_builtins(row)
    fields.pop("club", None)
    return {
        name: iso(value) if name.endswith("_at") and value is not None else value
        for name, value in fields.items()
    }


def _each(rows: Iterable[msgspec.Struct]) -> Iterator[Document]:
    return map(_plain, rows)


def _rounds_of(
    db: Db, club: int, about: Callable[[Db, rounds.Round], Document], track: Track = iter
) -> Document:
    def every(status: str, track: Track = iter) -> Iterator[Document]:
        query = f"SELECT id FROM rounds WHERE club = ? AND status {status} ORDER BY id"
        for id in track([id for (id,) in db.execute(query, (club,))]):
            yield from (about(db, each) for each in rounds.ROUNDS.all(db, "id = ?", id))

    return {"rounds": every("= 'played'", track), "other_rounds": every("!= 'played'")}


def _chore(db: Db, chore: chores.Chore) -> Document:
    rota, last = turns.rota(db, chore.id), turns.had_it_last(db, chore.id, inf)
    crew = [id for id, each in people.persons(db, chore.crew).items() if not each.departed]
    dealers = {*rota.dealers(crew or rota.standings), *rota.standings.keys() & last}
    counts = turns.counts(db, chore.id)
    about: Document = {"crew": crew, "dealers": sorted(dealers), "counts": dict(counts)}
    about["drawn_until"] = iso(chore.drawn_until) if chore.schedule else None
    return _plain(chore) | about | _rounds_of(db, chore.id, _chores_round)


def _chores_round(db: Db, round: rounds.Round) -> Document:
    draw = turns.draw(db, round)
    return _round(db, round) | {"turns": list(_each(draw.turns))}


def _club(db: Db, club: clubs.Club, track: Track) -> Document:
    mine, book = ("club = ?", club.id), ledger.book(db, club.id)
    treasurer = members.treasurer(db, club.id)
    own = {name: value for name, value in _plain(club).items() if name != "chore"}
    return own | {
        **_rounds_of(db, club.id, _round, track),
        "chores": (_chore(db, chore) for chore in chores.of(db, club.id)),
        "removed_chores": (_chore(db, chore) for chore in chores.removed_from(db, club.id)),
        "players": _each(people.PLAYERS.all(db, *mine)),
        "exemptions": _each(exemptions.EXEMPTIONS.all(db, *mine)),
        "voided": _each(exemptions.VOIDS.all(db, *mine)),
        "jokers": _each(exemptions.JOKERS.all(db, *mine)),
        "records": _each(rounds.records(db, club.id)),
        "duties": _each(duties.DUTIES.all(db, "club = ? ORDER BY id", club.id)),
        "forfeits": _each(duties.FORFEITS.all(db, *mine)),
        "house_rules": _each(clubs.HOUSE_RULES.all(db, *mine)),
        "votes": (
            _plain(vote) | {"ballots": {b.player: b.aye for b in votes.count(db, vote).ballots}}
            for vote in votes.VOTES.each(db, *mine)
        ),
        "members": members.of(db, club.id),
        "treasurer": treasurer and treasurer.player,
        "how_to_pay": treasurer and treasurer.how_to_pay,
        "fund": book.tin,
        "balances": book.balances | {COMMON: book.of(COMMON)},
        "debts": [payment._asdict() for payment in ledger.settling(db, club.id)],
        "ledger": (
            _plain(entry) | {"postings": list(_each(ledger.postings(db, entry.id)))}
            for entry in ledger.ENTRIES.each(db, "club = ? ORDER BY id", club.id)
        ),
    }


def _round(db: Db, round: rounds.Round) -> Document:
    entrants, turned = rounds.fan(db, round).entrants, rounds.turned(db, round.id)
    gestures = rounds.GESTURES.all(db, "round = ? ORDER BY made_at, player", round.id)
    return _plain(round) | {
        "late_cups": [each.player for each in gestures if each.kind == "cup"],
        "gestures": list(_each(gestures)),
        # An open round's secret would give its cards away.
        "secret": None if round.status == "open" else round.secret,
        "hash": hash_of(round.secret),
        "players": [each.player for each in entrants],
        "dealers": [each.player for each in entrants if each.dealt],
        "draws": [{each.player: each.card for each in draw} for draw in by_draw(turned)],
        "biscuits": [each.player for each in turned if each.action == "biscuits"],
        "entrants": list(_each(entrants)),
    }


def _game(db: Db, table: tables.Table) -> Document:
    seats, snapshot = tables.seats(db, table.id), tables.snapshot(db, table.id)
    finished = table.status == "finished"
    daily = dailies.get(db, table.id) if table.daily else None
    par = {"par": None if table.ended_at is None else daily.par} if daily else {}
    return (
        _plain(table)
        | par
        | {
            "club": table.club,
            "ended_by": table.ended_by if finished else None,
            "abandoned_because": None if finished else table.ended_by,
            "players": [seat.player for seat in seats],
            "scores": {seat.player: seat.score for seat in seats if finished},
            "seats": list(_each(seats)),
            "moves": list(_each(tables.moves(db, table.id))),
            # While a game is on, its snapshot is everyone's hand.
            "snapshot": json.loads(snapshot.state)
            if snapshot and table.ended_at is not None
            else None,
        }
    )
