"""A table game in progress: its moves, its timer and its house players."""

from dataclasses import dataclass
from math import inf
from random import Random
from typing import Any, Self

import msgspec

from bot.chat.message import Message, Text, say
from bot.features.tables import lobby_message, table_thread
from bot.features.tables.actions import TABLE, TICK
from bot.features.tables.games import game_of
from bot.features.tables.views import lobby as views
from bot.features.tables.views import table as table_views
from bot.features.tables.views.presenter import GamePresenter, Seating, is_present
from bot.framework.context import Context, RichRefusal
from games import house_seats
from games.queens_party.deals import house_rng
from games.refusal import Refusal
from games.table import READY, Move, Outcome, TableGame
from storage import dailies, irreversible, tables
from storage.tables import SNAPSHOT_FORMAT, Played, Seat, Snapshot, Table, TableTimers

# With one person in a game, the house stops racing when they have been quiet for the first, and
# they have walked out after the second.
_QUIET, _LONGEST_WAIT = 30, 7 * 86400
# So that an outage is nobody's walk-out.
_AFTER_A_START = 86400
# A leaver can rejoin them if they pressed something this lately.
_STILL_THERE = 120


class TooNew(Refusal):
    """A snapshot in a format that this release cannot read."""


@dataclass
class RunningGame:
    ctx: Context
    table: Table
    seats: list[Seat]
    game: TableGame[Any]
    timers: TableTimers

    @classmethod
    def begin(cls, ctx: Context, table: Table, seats: list[Seat]) -> Self:
        table.status = "playing"
        tables.TABLES.save(ctx.db, table)
        for seat in seats:
            seat.silent = is_present(seat)
        tables.SEATS.save_all(ctx.db, seats, table.id)
        lobby_message.show(ctx, table, seats)
        game = game_of(table).set_up(len(seats), table.options, ctx.host)
        return cls(ctx, table, seats, game, TableTimers(board_posted_at=ctx.now, heard_at=ctx.now))

    @classmethod
    def resume(cls, ctx: Context, table: Table) -> Self:
        snapshot = tables.snapshot(ctx.db, table.id)
        assert snapshot is not None
        if snapshot.format > SNAPSHOT_FORMAT:
            raise TooNew(views.TOO_NEW)
        game = game_of(table).load(snapshot.state)
        running = cls(ctx, table, tables.seats(ctx.db, table.id), game, snapshot.timers)
        since, heard_at = running.timers.waiting_since, running.timers.heard_at
        running.timers.heard_at = min(heard_at or since, ctx.now)
        if since < ctx.host.started_at <= ctx.now or ctx.is_from_the_future(since):
            running.start_timers_afresh(ctx.host.started_at)
        return running

    @property
    def presenter(self) -> GamePresenter[Any]:
        return game_of(self.table)

    @property
    def lone(self) -> Seat | None:
        """Returns the only person who is playing. The game waits for them."""
        present = [seat for seat in self.seats if is_present(seat)]
        return present[0] if len(present) == 1 else None

    @property
    def deadline(self) -> float:
        if self.lone:
            return max(
                self.timers.heard_at + _LONGEST_WAIT, self.ctx.host.started_at + _AFTER_A_START
            )
        return self.timers.waiting_since + self.game.wait().seconds

    @property
    def seating(self) -> Seating:
        deadline = inf if self.lone else self.deadline
        return Seating(self.table.id, self.seats, deadline, self._is_held_up(), self._is_paused())

    def _is_paused(self) -> bool:
        quiet = self.ctx.now - self.timers.heard_at >= _QUIET
        return bool(self.lone and quiet and not self.presenter.takes_turns)

    def _is_held_up(self) -> bool:
        if (lone := self.lone) is None:
            return False
        if not self.presenter.takes_turns:
            return not (self.timers.house or self._is_paused() or self.game.wait().seats)
        view = self.game.view(lone.number)
        chance = self.presenter.has_a_chance(view)
        return chance and self.presenter.openings(view) != self.timers.passed_up

    def carry_on(self, seat: Seat) -> None:
        """Lets a lone player's chance go, or ends the wait in a race that has come to a stop."""
        if seat is self.lone and self.presenter.takes_turns:
            self.timers.passed_up = self.presenter.openings(self.game.view(seat.number))
        elif seat is self.lone and not self.game.wait().seats and not self._plans():
            self.timers.a_person_moved = True
            self._time_out()

    def hear_from(self, seat: Seat) -> bool:
        """Notes any press of a player's. Returns whether the game must be settled for it."""
        if seat.away and (stayer := self.lone):
            # The game has had no timer, so one must not start behind the stayer's back.
            quiet = self.ctx.now - self.timers.heard_at
            was_keeping_up = not (stayer.missed or stayer.silent)
            if was_keeping_up and quiet > max(_STILL_THERE, self.game.wait().seconds):
                raise RichRefusal(table_views.stepped_away(self.seating, stayer.number))
            self.start_timers_afresh(self.ctx.now)
        changed = seat.away or seat.silent or (seat is self.lone and seat.missed > 0)
        if changed:
            seat.silent = False
            self.set_away(seat, False)
        self.timers.heard_at = self.ctx.now
        return changed or bool(self.lone and not self.table.daily)

    def _rng(self) -> Random:
        """Seeds the house in a daily party, where the same moves must give the same game."""
        if self.table.daily:
            return house_rng(dailies.seed(self.ctx.db, self.table.daily), self.game.wait().cue)
        return self.ctx.rng

    @property
    def _house(self) -> list[int]:
        return [seat.number for seat in self.seats if not is_present(seat)]

    def _move_for(self, house: list[int], rng: Random) -> bool:
        if found := house_seats.next_move(self.game, house, self.presenter.house_move, rng):
            self.push(self.seats[found[0]], found[1])
        return found is not None

    def _play_for_the_house(self) -> None:
        at_once = self.lone and self.presenter.takes_turns
        while at_once and not self.game.outcome() and not self._is_held_up():
            if not self._move_for(self._house, self._rng()):
                return

    def start_timers_afresh(self, instant: float) -> None:
        """Restarts the wait, so that an outage costs nobody a turn."""
        self.timers.waiting_since, self.timers.house = instant, {}

    def push(self, seat: Seat, move: Move) -> None:
        self.game.push(seat.number, move, self.ctx.rng)
        lone = self.lone if self.timers.passed_up else None
        if lone and not self.presenter.has_a_chance(self.game.view(lone.number)):
            self.timers.passed_up = []
        self._log(seat.number, str(move))

    def push_in_person(self, seat: Seat, move: Move) -> None:
        self.push(seat, move)
        if formality := self.presenter.formality(self.game.view(seat.number)):
            self.push(seat, formality)
        self.timers.a_person_moved |= move.verb != READY
        if seat.missed:
            self.set_away(seat, False)

    def set_away(self, seat: Seat, away: bool) -> None:
        self.timers.heard_at = self.ctx.now
        seat.away, seat.missed = away, 0
        tables.SEATS.save(self.ctx.db, seat, self.table.id)
        lobby_message.keep_a_host(self.ctx, self.table, self.seats)

    def walk_out(self, seat: Seat) -> None:
        seat.silent = False
        self.set_away(seat, True)

    def tick(self) -> None:
        """Does the one thing that is due first, if anything is."""
        now, plans = self.ctx.now, self.timers.house
        self.timers.wakes_at = None
        if not self._is_paused() and (number := house_seats.first_due(plans, now)) is not None:
            del plans[number]
            self._move_for([number], self.ctx.rng)
        elif self.deadline <= now and (lone := self.lone):
            self.set_away(lone, True)
        elif self.deadline <= now:
            self._time_out()

    def _time_out(self) -> None:
        for seat in (self.seats[number] for number in self.game.time_out(self.ctx.rng)):
            seat.missed += 1
            tables.SEATS.save(self.ctx.db, seat, self.table.id)
            if is_present(seat) and seat.missed >= self.presenter.misses_allowed:
                self.set_away(seat, True)
        self._log(None, "timeout")

    def settle(self) -> None:
        """Follows any change: ends the game or sets its timers, then shows it and saves it."""
        self._play_for_the_house()
        ctx, outcome = self.ctx, self.game.outcome()
        unplayed = outcome and outcome.ended_by == "idle" and not self.timers.a_person_moved
        if unplayed or not any(map(is_present, self.seats)):
            lobby_message.abandon(ctx, self.table, self.seats, "deserted")
        elif outcome:
            self._finish(outcome)
        elif self._all_want_it_ended():
            lobby_message.abandon(ctx, self.table, self.seats, "ended")
        elif not self.table.daily:
            self._set_timers()
            table_thread.publish(self)
        state = msgspec.json.encode(self.game).decode()
        tables.SNAPSHOTS.save(ctx.db, Snapshot(self.table.id, SNAPSHOT_FORMAT, state, self.timers))

    def _all_want_it_ended(self) -> bool:
        playing = {seat.number for seat in self.seats if is_present(seat)}
        return self.ctx.now < self.timers.ending_until and playing <= set(self.timers.ending)

    def panel(self, seat: Seat, note: Text = None, aim: tuple[int, ...] = ()) -> Message:
        if self.table.ended_at is not None:
            return table_views.game_over(self.table, self.seats, self.story())
        lines, rows = self.presenter.panel(self.game.view(seat.number), self.seating, note, aim)
        return say(*lines, rows=rows, panel=TABLE(self.table.id))

    def story(self) -> list[Text]:
        """Tells how each score was reached. A game that was abandoned keeps its cards hidden."""
        finished = self.table.status == "finished"
        return self.presenter.reveal(self.game.view(None), self.seating) if finished else []

    def _log(self, seat: int | None, move: str) -> None:
        self.timers.moves += 1
        played = Played(self.timers.moves, seat, move, self.ctx.now)
        tables.MOVES.add(self.ctx.db, played, self.table.id)

    def _set_timers(self) -> None:
        ctx, timers = self.ctx, self.timers
        if (cue := self.game.wait().cue) != timers.cue:
            timers.cue, timers.waiting_since = cue, ctx.now
        # For one person, a house that takes turns has played all that it will.
        at_rest = self._is_paused() or (self.lone and self.presenter.takes_turns)
        timers.house = {} if at_rest else self._plans()
        self.wake_by(min([self.deadline, *(at for _, at in timers.house.values())]))

    def _plans(self) -> dict[int, tuple[str, float]]:
        ctx = self.ctx
        return house_seats.plan(
            self.game,
            self._house,
            self.timers.house,
            self.presenter.house_move,
            lambda move: ctx.now + self.presenter.house_pause(move, self.table.options, ctx.rng),
            ctx.rng,
        )

    def wake_by(self, due: float) -> None:
        """Sets the timer. An earlier one stays: it costs a tick, and saves a write a move."""
        if due < (inf if self.timers.wakes_at is None else self.timers.wakes_at):
            self.timers.wakes_at = due
            self.ctx.set_timer(TICK, self.table.id, due)

    def _finish(self, outcome: Outcome) -> None:
        winners = outcome.winners_among([seat.number for seat in self.seats if not seat.away])
        for seat, score in zip(self.seats, outcome.scores, strict=True):
            seat.score, seat.won = score, seat.number in winners and any(outcome.scores)
        tables.SEATS.save_all(self.ctx.db, self.seats, self.table.id)
        self.table.status = "finished"
        self.ctx.irreversible.append(irreversible.shown(self.table.id, self.table.opened_at))
        lobby_message.close(self.ctx, self.table, self.seats, outcome.ended_by, self.story())
        if not self.table.daily:
            final = table_views.final(self.table, self.game.view(None), self.seating)
            table_thread.show(self, "final", final, live=False)
