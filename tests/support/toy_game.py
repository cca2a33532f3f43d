"""A whole third table game: each player takes one to three lumps, and the last lump wins."""

import msgspec

from bot.chat.message import say
from bot.features.tables.views.presenter import GamePresenter, Panel, house_option
from games.refusal import IllegalMove
from games.table import Move, Outcome, Wait


class Bowl(msgspec.Struct):
    seats: int
    lumps: int = 6
    turn: int = 0

    def view(self, seat, *, house=False):
        return self.lumps, seat == self.turn % self.seats

    def push(self, seat, move, rng):
        if not self.view(seat)[1] or move not in takes(self.lumps):
            raise IllegalMove("Not now.")
        self.lumps, self.turn = self.lumps - move.args[0], self.turn + 1

    def wait(self):
        return Wait(str(self.turn), 30, (self.turn % self.seats,))

    def time_out(self, rng):
        late = self.wait().seats
        self.push(*late, takes(self.lumps)[0], rng)
        return late

    def cue(self, seat):
        return str(self.turn)

    def outcome(self):
        last = (self.turn - 1) % self.seats
        scores = tuple(int(seat == last) for seat in range(self.seats))
        return None if self.lumps else Outcome("empty", scores)


def takes(lumps):
    return [Move("take", (n,)) for n in (1, 2, 3) if n <= lumps]


class LumpsPresenter(GamePresenter):
    name, title, pitch = "lumps", "The Last Lump", "a sugar bowl, for 2 or 3."
    seats, misses_allowed, takes_turns = range(2, 4), 2, True
    rules = Bowl
    options = (house_option(seats),)
    steps = (("back back back", "Take up to three lumps."),)

    def how_to_play(self, options):
        return say("Whoever takes the last lump wins.")

    def set_up(self, seats, options, host):
        return Bowl(seats)

    def house_move(self, view, rng):
        return takes(view[0])[0] if view[1] else None

    def house_pause(self, move, options, rng):
        return 1

    def board(self, view, seating):
        return Panel([f"🫖 {view[0]} lumps are left."], [])

    def notice(self, view, seating):
        return None

    def panel(self, view, seating, note, aim):
        moves = [seating.button(f"Take {each.args[0]}", each) for each in takes(view[0])]
        return Panel([note, f"{view[0]} lumps are left."], [moves if view[1] else []])

    def reveal(self, view, seating):
        return ["The bowl is empty."]
