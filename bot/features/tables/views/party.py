"""Queen's Tea Party at the table."""

from random import Random

import msgspec

from bot.chat.message import Bold, Button, Control, Message, Text, say
from bot.chat.wording import count, joined
from bot.framework.context import Host
from bot.reading.durations import spell
from bot.tables import party_words as words
from bot.tables.kit import AIM, CARDS, Kit, Notice, Panel, Seating
from games.queens_party import house
from games.queens_party import view as party
from games.queens_party.game import SEATS, Party
from games.queens_party.view import View
from games.refusal import TooLate
from games.table import Move
from storage.tables import Options

TIMER_RANGE = (10, 86400)
# On a shared message: "match the card that I know has this number".
_KNOWN_MATCH = "known"
_MOST_MATCH_BUTTONS = 4
_DECODER = msgspec.json.Decoder(Party)


class PartyKit(Kit[View]):
    title = "Queen's Tea Party"
    pitch = "five minutes of memory and nerve, for 2 to 6."
    seats = SEATS
    misses_allowed = 2
    option_choices = (
        *((f"Turn timer: {spell(s)}", "timer", s) for s in (15, 30, 60, 300, 3600, 86400)),
        ("Memory mode: on", "memory", True),
        ("Memory mode: off", "memory", False),
        ("Rose wine counts Rose wines", "rose", True),
        ("Rose wine counts Dandelion wines", "rose", False),
    )

    def describe(self, options: Options) -> str:
        memory = " Memory mode: a look lasts until your next move." if options["memory"] else ""
        rose = " Rose wine counts Rose wines." if options["rose"] else ""
        return f"Turns of {spell(int(options['timer']))}.{memory}{rose}"

    def how_to_play(self, options: Options) -> Message:
        return words.how_to_play(rose_counts_rose=bool(options["rose"]))

    def set_up(self, seats: int, options: Options, host: Host) -> Party:
        chosen = party.Options(
            int(options["timer"]), bool(options["memory"]), bool(options["rose"])
        )
        return Party.set_up(seats, host.deck, chosen, host.rng)

    def load(self, state: str) -> Party:
        return _DECODER.decode(state)

    def house_move(self, view: View, rng: Random) -> Move | None:
        return house.choose(view, rng)

    def house_pause(self, move: Move, options: Options, rng: Random) -> float:
        pause = house.pause(move, rng)
        if move.verb == "match":
            # Slow games, and games of memory, need longer to spot a match.
            return pause * max(1 + bool(options["memory"]), int(options["timer"]) / 30)
        return pause * min(1, int(options["timer"]) / 15)

    def meant(self, view: View, move: Move) -> Move:
        if move.verb != _KNOWN_MATCH:
            return move
        if view.top is None or (view.top.number,) != move.args:
            raise TooLate("Too late: the top discard has changed. It costs you nothing.")
        if not view.matches():
            # The game says why not.
            return Move("match", move.args)
        if match := house.best_known_match(view):
            return match
        raise TooLate(f"No card that you can see is a #{view.top.number}. To guess, use the menu.")

    def board(self, view: View, seating: Seating) -> Panel:
        head = ("🫖 ", _whose_turn(view, seating))
        return Panel([head, *words.table(view, seating)], [[_match_button(view, seating)]])

    def notice(self, view: View, seating: Seating) -> Notice | None:
        my_cards = seating.button("My cards", CARDS)
        if view.phase == "look":
            called = joined(
                seating.who(s, ping=True) for s in range(len(view.skips)) if seating.is_person(s)
            )
            text: Text = (called, ": you each have four cards, A to D. Choose two to look at.")
            return Notice("look", say(text, rows=_peeks(seating)))
        if not seating.is_person(view.on_turn):
            return None
        text = (seating.who(view.on_turn, ping=True), ", your turn. It ends ", seating.until, ".")
        draw = seating.button("Draw", Move("draw", (view.turn,)), primary=True)
        return Notice(f"turn {view.turn}", say(text, rows=[[draw, my_cards]]))

    def panel(self, view: View, seating: Seating, note: Text, aim: tuple[int, ...]) -> Panel:
        moves = view.legal_moves()
        exchanges = [
            m
            for m in moves
            if m.verb in ("match", "swap") and len(m.args) == 5 and m.args[:3] == aim
        ]
        if aim and not exchanges:
            note = "⚠️ Too late: that card or the discard has changed. Choose again."
        if exchanges:
            target = words.label(view.spots[aim[1]], view, seating)
            prompt: Text = Bold(
                f"{exchanges[0].verb.title()} {target}. Which of yours do they get?"
            )
            rows: list[list[Control | None]] = [
                _gifts(view, seating, exchanges),
                [seating.button("Back", CARDS)],
            ]
        else:
            prompt, rows = _prompt(view, seating), _controls(view, seating, moves)
        skips = view.skips[view.seat or 0]
        heading = (Bold("Your cards"), f" (you skip {count(skips, 'turn')})" if skips else None)
        lines = [
            note,
            prompt,
            heading,
            *words.own_cards(view),
            Bold("The table"),
            *words.table(view, seating),
        ]
        return Panel(lines, rows)

    def reveal(self, view: View, seating: Seating) -> list[Text]:
        return words.reveal(view, seating)


def _whose_turn(view: View, seating: Seating) -> Text:
    if view.phase == "look":
        waiting = joined(map(seating.who, view.to_look))
        return Bold("The opening look"), " ends ", seating.until, ". Waiting for ", waiting, "."
    return seating.who(view.on_turn), "'s ", Bold("turn"), " ends ", seating.until, "."


def _match_button(view: View, seating: Seating) -> Button | None:
    number = view.top.number if view.top else None
    return seating.button("Match", Move(_KNOWN_MATCH, (number,))) if number else None


def _peeks(seating: Seating) -> list[list[Control | None]]:
    pairs = [(a, b) for a in range(4) for b in range(a + 1, 4)]
    buttons: list[Control | None] = [
        seating.button(f"Look at {words.letter(a)} and {words.letter(b)}", Move("peek", (a, b)))
        for a, b in pairs
    ]
    return [buttons[:3], buttons[3:]]


def _prompt(view: View, seating: Seating) -> Text:
    if view.phase == "look" and view.seat in view.to_look:
        return Bold("Choose two of your cards to look at.")
    if view.phase == "look" or view.seat != view.on_turn:
        return _whose_turn(view, seating)
    if view.held:
        effect = words.EFFECTS[view.held.effect]
        discard = f"or discard it to {effect}" if effect else "or discard it"
        return Bold(
            f"You drew {words.card(view.held)}"
        ), f" ({words.worth(view.held, view)}). Keep it, {discard}."
    if view.phase == "draw":
        return Bold("Your turn: draw a card."), " It ends ", seating.until, "."
    if view.looked_at:
        return Bold(
            "You may look at one more."
            if view.effect == "look-two"
            else "You may swap for that card."
        )
    return Bold(f"You may {words.EFFECTS[view.effect]}.")


def _gifts(view: View, seating: Seating, exchanges: list[Move]) -> list[Control | None]:
    return [
        seating.button(f"Give {words.label(view.spots[m.args[3]], view, seating)}", m)
        for m in exchanges
    ]


def _controls(view: View, seating: Seating, moves: list[Move]) -> list[list[Control | None]]:
    def name(move: Move) -> str:
        return words.label(view.spots[move.args[1]], view, seating)

    def of(verb: str) -> list[Move]:
        return [move for move in moves if move.verb == verb]

    def targets(label: str, place: int, among: list[Move]) -> Control | None:
        """One choice for each card. A move that also gives a card goes by way of a second step."""
        steps = {name(m): m if len(m.args) == 3 else Move(AIM, m.args[:3]) for m in among}
        return seating.menu(label, place, steps.items()) if steps else None

    refresh = seating.button("Refresh", CARDS)
    if of("peek"):
        return _peeks(seating)
    if discard := of("discard"):
        keep: list[Control | None] = [
            seating.button(f"Replace {words.letter(m.args[1])}", m) for m in of("replace")
        ]
        return [keep, [seating.button("Discard", discard[0]), refresh]]
    if skip := of("pass"):
        own_only = view.effect in ("look-own", "discard-own")
        verbs = {"look": "Look at", "empty": "Discard"}
        buttons: list[Control | None] = [
            seating.button(f"{verbs[m.verb]} {name(m)}", m)
            for m in moves
            if own_only and m.verb in verbs
        ]
        swaps = of("swap")
        return [
            buttons + (_gifts(view, seating, swaps) if view.looked_at else []),
            [None if own_only else targets("Look at…", 0, of("look"))],
            [None if view.looked_at else targets("Swap with…", 1, swaps)],
            [seating.button("Skip", skip[0]), refresh],
        ]
    known: list[Control | None] = [
        seating.button(
            f"Match {name(m)}"
            + (f", give my {words.letter(m.args[3])}" if len(m.args) > 3 else ""),
            m,
            primary=True,
        )
        for m in house.known_matches(view)[:_MOST_MATCH_BUTTONS]
    ]
    draw = seating.button("Draw", of("draw")[0], primary=True) if of("draw") else None
    return [[draw, refresh], known, [targets("Match a card…", 2, of("match"))]]
