"""People playing table games by their controls alone."""

from bot.chat.controls import seal
from games.queens_party.outlook import Outlook
from games.table import Move


async def sit_down(office, command, *players, channel="tea"):
    """The first player hosts. Returns once the game has started."""
    await office.say(players[0], command, channel)
    lobby = office.showing("Join")
    for name in players[1:]:
        await office.press(name, "Join", on=lobby)
    await office.press(players[0], "Start")
    return lobby


def board_of(office, table):
    return next(
        each
        for each in reversed(office.shared())
        if each.text.startswith("🫖")
        and each.controls.get("My cards", ("",))[0].startswith(f"move:{table}:")
    )


def offered(panel):
    """Each is a label and a choice. Where nothing can be disabled, a blank only refreshes."""
    return [
        (label, choice)
        for label, (id, choices) in panel.controls.items()
        for choice in choices or [None]
        if id.startswith(("move:", "choose:"))
        and Move.parse(choices[choice] if choice else id.split(":")[2].split("~")[0]).verb
        != "cards"
    ]


def race_press(panel):
    """The first lit button, or else Refresh."""
    return next((label for label, choice in offered(panel) if choice is None), "Refresh")


async def party_step(office, table, players, rng):
    """Whoever the table is waiting for makes one press. Sometimes someone guesses at a match."""
    game = office.game(table)
    seated = [seat["player"] for seat in office.export()["games"][table - 1]["seats"]]
    waited_for = [seated[seat] for seat in game.wait().seats if seated[seat] in players]
    guessing = not waited_for or rng.random() < 0.1
    name = rng.choice(players) if guessing else waited_for[0]
    await office.press(name, "My cards", on=board_of(office, table))
    for _ in range(4):
        moves = [
            each for each in offered(office.reply) if guessing or not each[0].startswith("Match")
        ]
        if not moves or (guessing and rng.random() < 0.5):
            return
        await office.press(name, *rng.choice(moves), on=office.reply)
        assert "⚠" not in office.reply.text, office.reply.text
        if "Game over" in office.reply.text:
            return


async def play_daily(office, name, presses=999, *, careless=False):
    """Plays on by the best moves, or by never keeping a card. Returns every reply."""
    said = [await office.say(name, "party daily")]
    while "Review" not in (panel := office.reply).controls and len(said) <= presses:
        table = next(iter(panel.controls.values()))[0].split(":")[1]
        view = office.game(int(table)).view(0)
        idle = (e for e in view.legal_moves() if e.verb in ("peek", "draw", "discard", "pass"))
        move = next(idle, "onward") if careless else Outlook(view).best
        await office.press_id(name, panel, seal(office.server, f"move:{table}:{move}"))
        said.append(office.reply.text)
        await office.wait(0.2)
    return said
