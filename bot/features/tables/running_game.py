"""A table game in progress: its moves, its timer, its house players and its shared messages."""

from dataclasses import dataclass
from math import inf
from typing import Any, Self

import msgspec

from bot.chat.message import Bold, Button, Message, Text, say
from bot.chat.request import Place
from bot.framework.context import Context
from bot.tables import poster
from bot.tables.kit import CARDS, Kit, Seating, is_present
from bot.tables.kits import KITS
from games.refusal import Refusal
from games.table import READY, Move, Outcome, TableGame
from storage import outbox, tables
from storage.tables import SNAPSHOT_FORMAT, Clockwork, Played, Seat, Snapshot, Table

# The board moves to the foot of its thread after this many notices, or this long.
_NOTICES_BETWEEN_BOARDS = 8
_BOARD_GOES_STALE = 900
# An old notice does no harm, so a busy server does not keep a backlog of them to delete.
_NOTICE_TIDIED_WITHIN = 60


class TooNew(Refusal):
    """A snapshot in a format that this release cannot read."""


@dataclass
class Sitting:
    ctx: Context
    table: Table
    seats: list[Seat]
    game: TableGame[Any]
    clockwork: Clockwork

    @classmethod
    def begin(cls, ctx: Context, table: Table, seats: list[Seat]) -> Self:
        table.status = "playing"
        tables.TABLES.save(ctx.db, table)
        poster.show(ctx, table, seats)
        game = KITS[table.game].set_up(len(seats), table.options, ctx.host)
        return cls(ctx, table, seats, game, Clockwork(board_posted_at=ctx.now))

    @classmethod
    def resume(cls, ctx: Context, table: Table) -> Self:
        snapshot = tables.snapshot(ctx.db, table.id)
        assert snapshot is not None
        if snapshot.format > SNAPSHOT_FORMAT:
            raise TooNew(
                "That game was saved by a newer teabot, so I'm leaving it as it is. "
                "My host can upgrade me, or you can end it."
            )
        game = KITS[table.game].load(snapshot.state)
        sitting = cls(ctx, table, tables.seats(ctx.db, table.id), game, snapshot.clockwork)
        if sitting.clockwork.waiting_since < ctx.host.started_at <= ctx.now:
            sitting.start_timers_afresh(ctx.host.started_at)
        return sitting

    @property
    def kit(self) -> Kit[Any]:
        return KITS[self.table.game]

    @property
    def deadline(self) -> float:
        return self.clockwork.waiting_since + self.game.wait().seconds

    @property
    def seating(self) -> Seating:
        return Seating(self.table.id, self.seats, self.deadline)

    def start_timers_afresh(self, instant: float) -> None:
        """An outage costs nobody a turn."""
        self.clockwork.waiting_since, self.clockwork.house = instant, {}

    def push(self, seat: Seat, move: Move) -> None:
        self.game.push(seat.number, move, self.ctx.rng)
        self._log(seat.number, str(move))

    def push_in_person(self, seat: Seat, move: Move) -> None:
        self.push(seat, move)
        self.clockwork.a_person_moved |= move.verb != READY
        if seat.away or seat.missed:
            self.set_away(seat, False)

    def set_away(self, seat: Seat, away: bool) -> None:
        seat.away, seat.missed = away, 0
        tables.SEATS.save(self.ctx.db, seat, self.table.id)
        present = [each.player for each in self.seats if is_present(each)]
        if present and self.table.host not in present:
            self.table.host = present[0]
            tables.TABLES.save(self.ctx.db, self.table)

    def tick(self) -> None:
        """Do the one thing that is due first, if anything is."""
        now, plans = self.ctx.now, self.clockwork.house
        self.clockwork.wakes_at = None
        number = min(plans, key=lambda seat: plans[seat][1], default=None)
        if number is not None and plans[number][1] <= now:
            del plans[number]
            if move := self.kit.house_move(self.game.view(number, house=True), self.ctx.rng):
                self.push(self.seats[number], move)
        elif self.deadline <= now:
            for seat in (self.seats[number] for number in self.game.time_out(self.ctx.rng)):
                seat.missed += 1
                tables.SEATS.save(self.ctx.db, seat, self.table.id)
                if is_present(seat) and seat.missed >= self.kit.misses_allowed:
                    self.set_away(seat, True)
            self._log(None, "timeout")

    def settle(self) -> None:
        """After any change: end the game or set its timers, then show it and save it."""
        ctx, outcome = self.ctx, self.game.outcome()
        if outcome and (outcome.ended_by != "idle" or self.clockwork.a_person_moved):
            self._finish(outcome)
        elif outcome or not any(map(is_present, self.seats)):
            poster.abandon(ctx, self.table, self.seats, "deserted")
        else:
            self._wind_clock()
            self._publish()
        state = msgspec.json.encode(self.game).decode()
        tables.SNAPSHOTS.save(
            ctx.db, Snapshot(self.table.id, SNAPSHOT_FORMAT, state, self.clockwork)
        )

    def panel(self, seat: Seat, note: Text = None, aim: tuple[int, ...] = ()) -> Message:
        if self.table.status == "finished":
            return say(
                (Bold("Game over: "), poster.winners(self.seats)),
                poster.scores(self.seats),
                replaces=True,
            )
        lines, rows = self.kit.panel(self.game.view(seat.number), self.seating, note, aim)
        return say(*lines, rows=rows, replaces=True)

    def _log(self, seat: int | None, move: str) -> None:
        self.clockwork.moves += 1
        played = Played(self.clockwork.moves, seat, move, self.ctx.now)
        tables.MOVES.add(self.ctx.db, played, self.table.id)

    def _wind_clock(self) -> None:
        ctx, clockwork = self.ctx, self.clockwork
        if (cue := self.game.wait().cue) != clockwork.cue:
            clockwork.cue, clockwork.waiting_since = cue, ctx.now
        for seat in self.seats:
            plan, cue = clockwork.house.pop(seat.number, None), self.game.cue(seat.number)
            if is_present(seat):
                continue
            if plan and plan[0] == cue:
                clockwork.house[seat.number] = plan
            elif move := self.kit.house_move(self.game.view(seat.number, house=True), ctx.rng):
                pause = self.kit.house_pause(move, self.table.options, ctx.rng)
                clockwork.house[seat.number] = (cue, ctx.now + pause)
        # A timer that is too early is left alone: it costs a tick, and saves a write on each move.
        due = min([self.deadline, *(at for _, at in clockwork.house.values())])
        if due < (inf if clockwork.wakes_at is None else clockwork.wakes_at):
            clockwork.wakes_at = due
            ctx.set_timer("table", self.table.id, due)

    def _publish(self) -> None:
        ctx, clockwork, id = self.ctx, self.clockwork, self.table.id
        view, seating = self.game.view(None), self.seating
        lines, rows = self.kit.board(view, seating)
        common = [
            seating.button("My cards", CARDS, primary=True),
            Button("How to play", f"how:{id}"),
            Button("Leave", f"stand:{id}"),
            Button("End game", f"end:{id}"),
        ]
        self._show("board", say(*lines, rows=[*rows, common]))

        notice, tidy_by = self.kit.notice(view, seating), ctx.now + _NOTICE_TIDIED_WITHIN
        if notice is None:
            if clockwork.notice:
                ctx.remove(poster.key(self.table, "notice"), tidy_by=tidy_by)
            clockwork.notice = ""
            return
        if notice.cue != clockwork.notice:
            clockwork.notice = notice.cue
            self._keep_board_in_reach()
            ctx.repost(poster.key(self.table, "notice"), tidy_by=tidy_by)
            if notice.deals:
                self._deal_panels()
        self._show("notice", notice.message)

    def _keep_board_in_reach(self) -> None:
        ctx, clockwork = self.ctx, self.clockwork
        clockwork.notices_since_board += 1
        stale = ctx.now - clockwork.board_posted_at > _BOARD_GOES_STALE
        if stale or clockwork.notices_since_board > _NOTICES_BETWEEN_BOARDS:
            clockwork.notices_since_board, clockwork.board_posted_at = 0, ctx.now
            ctx.repost(poster.key(self.table, "board"))

    def _deal_panels(self) -> None:
        ctx, board = self.ctx, outbox.find(self.ctx.db, poster.key(self.table, "board"))
        place = Place(self.table.channel, board.thread if board else None)
        for seat in filter(is_present, self.seats):
            if not (ctx.asked and ctx.user == seat.player):
                ctx.whisper(place, seat.player, self.panel(seat))

    def _show(self, part: str, message: Message, *, live: bool = True) -> None:
        table = self.table
        under = poster.key(table)
        self.ctx.show(
            poster.key(table, part),
            message,
            poster.place_of(table),
            under=under,
            live=live,
            brisk=True,
        )

    def _finish(self, outcome: Outcome) -> None:
        for seat, score in zip(self.seats, outcome.scores, strict=True):
            seat.score, seat.won = score, seat.number in outcome.winners
        tables.SEATS.save_all(self.ctx.db, self.seats, self.table.id)
        self.table.status = "finished"
        poster.close(self.ctx, self.table, self.seats, outcome.ended_by)
        reveal = self.kit.reveal(self.game.view(None), self.seating)
        again = Button("Play again", f"again:{self.table.id}", primary=True)
        final = say(("🏁 ", poster.winners(self.seats, ping=True)), *reveal, rows=[[again]])
        self._show("final", final, live=False)
