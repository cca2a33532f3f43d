"""A seeded office. It yields a name and a message whenever there is one worth looking at."""

from random import Random

from bot.language import _, words_in
from tests.support.table_play import board_of, offered, party_step, play_daily, race_press, sit_down
from tests.support.tour import SHOUT

DRINKS = {
    "ann": "tea, milk",
    "bo": "black coffee",
    "cy": "green tea",
    "di": "tea, milk",
    "ed": "tea, milk",
}


async def tea(office):
    await office.bot.greet(office.server, office.channel("tea"))
    await office.flush()
    yield "greeting", office.saying("I settle")
    for name, drink in DRINKS.items():
        await office.say(name, f"drink {drink}")
    await office.play(di="2C", ed="9C")
    await office.say("di", "sign")
    await office.deal(ann="KC", bo="3H", cy="QH", di=None, ed="JOKER")
    yield "panel", office.reply
    yield "round", office.showing("Pick a card")
    await office.wait(130)
    yield "result", (result := office.saying("makes the tea"))
    for name, shot in (("bo", "more-maker"), ("ann", "more")):
        await office.more(name, result)
        yield shot, office.reply
    await office.press("bo", "Sign the whiteboard", on=result)
    await office.wait(60)
    yield "result-signed", office.saying("makes the tea")
    for words in ("exemptions", "help", "me", "fund", "rules"):
        await office.say("bo", words)
        yield words, office.reply
    await office.press("bo", "Post it as a picture")
    await office.wait(10)
    yield "how-tea", office.saying("How to play")
    for n, drink in enumerate(["tea, milk", "black coffee", "tea, no milk", "green tea"] * 6):
        await office.say(f"sam{n}", f"drink {drink}")
        await office.say(f"josephine{n}", f"drink {drink}, {n % 3 + 2} sugars")
    for name, cards in {
        "face-off": {"ann": "5C", "cy": "5S", "Дима": "AS", "نورة": "10D", "陈明": "JD"},
        "right-to-left": {"نورة": "2D", "דוד": "KS", "ann": "9C"},
        "two": {"ann": "2S", "zoë": "KD"},
        "crowd": dict.fromkeys(f"{first}{n}" for first in ("sam", "josephine") for n in range(27)),
    }.items():
        await office.play(**cards)
        await office.wait(70)
        yield name, office.saying("makes the tea")
    await office.say("ann", "stats")
    await office.wait(10)
    yield "leaderboard", office.saying("Who made")
    await office.say("ann", "propose rule Mugs are washed")
    yield "vote", office.showing("Yes")


async def tables(office):
    rng = Random(5)
    await sit_down(office, "party 1m house 2", "ann", "bo")
    while (game := office.game(1)).phase != "over":
        if game.phase == "draw" and game.on_turn == 0 and 4 < game.turn < 10:
            yield "party-board", board_of(office, 1)
            await office.press("ann", "My cards", on=board_of(office, 1))
            yield "party-waiting", office.reply
            await office.press("ann", "Draw", on=office.reply)
            yield "party-turn", office.reply
        await party_step(office, 1, ["ann", "bo"], rng)
        await office.wait(3)
    await office.wait(10)
    yield "party", office.saying("🏁")
    await office.say("ann", "race quick house 2")
    yield "lobby-host", office.reply
    yield "lobby", office.showing("Join")
    await office.press("ann", "Start")
    await office.press("ann", SHOUT)
    for step in range(200):
        await office.wait(4)
        if office.game(2).phase == "over":
            break
        await office.press("ann", "My cards", on=board_of(office, 2))
        if step == 2:
            yield "race-hand", office.reply
            yield "race-board", board_of(office, 2)
        await office.press("ann", race_press(office.reply), on=office.reply)
    await office.wait(10)
    yield "race", office.saying("🏁")
    for game in ("party", "race"):
        await office.say("bo", game)
        await office.press("bo", "How to play")
        await office.press("bo", "Post it as a picture")
        await office.wait(10)
        yield f"how-{game}", office.saying("How to play:")
        await office.say("bo", "club end")


async def later(office):
    await office.say("ann", "chore crew minutes @ann @bo @cy")
    await office.say("ann", "chore draw minutes")
    await office.wait(10)
    yield "chore", office.showing("Can't today")
    await office.say("cy", "party learn")
    yield "lesson", office.reply
    await office.say("cy", "race learn")
    yield "lesson-race", office.reply
    for name in ("ann", "cy", "bo"):
        await play_daily(office, name, careless=name == "bo")
        end = office.reply
        if name == "bo":
            yield "daily-end", end
        await office.press(name, "Share", on=end)
        await office.wait(5)
    await office.press("bo", "Review", on=end)
    yield "daily-review", office.reply
    yield "daily-board", office.saying("🫖 The party of")
    await office.say("bo", "stats daily")
    await office.wait(5)
    yield "daily-stats", office.saying("below par")
    await office.say("bo", "party")
    yield "lobby-alone", office.reply
    await office.press("cy", "Join")
    await office.press("bo", "Start")
    await office.say("bo", "club end")
    await office.wait(5)
    yield "wish-to-end", office.saying("press if you agree")
    await office.say("cy", "club end")
    await office.say("cy", "away friday")
    yield "question", office.reply


async def at_home(office):
    for line in ("fund spend £4.80 coffee", "propose rule No fish in the microwave"):
        await office.say("ann", line)
    yield "notices", office.saying("Club notices")
    await office.say("bo", "")
    yield "home", office.reply
    doors = {
        "Games": (),
        "Kitty": ("Note a purchase",),
        "Chores": ("Start a chore",),
        "Me": ("Go away",),
    }
    for door, forms in doors.items():
        await office.press("bo", door, on=office.reply)
        yield f"home-{door.lower()}", (page := office.reply)
        for label in forms:
            yield f"form-{door.lower()}", await office.open_form("bo", label, page)
        await office.press("bo", "Home", on=page)
    await office.say("ann", "")
    for door in ("Club", "Settings"):
        await office.press("ann", door, on=office.reply)
        yield f"home-{door.lower()}", (page := office.reply)
    for name, label in {"set-up": "Set up the club", "admins": "For admins"}.items():
        yield f"form-{name}", await office.open_form("ann", label, page)
    await office.say("bo", "fund spend 2 pints of milk")
    yield "unsure", office.reply
    await office.press("bo", "Note a purchase", {"amount": "1.45"})
    yield "said-back", office.reply


async def kitty(office):
    await office.say("cy", "fund pay 5")
    await office.say("di", "fund")
    coffee = {"amount": "24.62", "note": "coffee", "sharers": list(DRINKS)}
    await office.press("di", "Note a purchase", coffee)
    await office.say("bo", "fund")
    yield "kitty-owing", office.reply
    await office.press("bo", "Settle up", on=office.reply)
    yield "kitty-settle-up", office.reply
    await office.press("bo", "I've paid", on=office.reply)
    yield "kitty-confirm", office.saying("Is that so?")
    await office.say("ann", "fund")
    await office.press("ann", "Treasurer", {"player": "cy", "how": "Cash, to desk 4"})
    yield "kitty-admin", (panel := office.reply)
    yield "form-count", await office.open_form("ann", "Count the tin", panel)
    await office.press("ann", "Remind", on=panel)
    yield "kitty-nudge", next(each for each in office.messages() if "A quiet word" in each.text)
    await office.say("di", "fund")
    for shot, label in {"members": "Members", "": "Back", "statement": "Statement"}.items():
        await office.press("di", label, on=office.reply)
        if shot:
            yield f"kitty-{shot}", office.reply
    await office.press("di", "Club statement", on=office.reply)
    yield "kitty-month", office.reply
    newest = next(iter(office.reply.controls["Open an entry"][1]))
    await office.press("di", "Open an entry", newest, on=office.reply)
    yield "kitty-entry", office.reply


async def rota(office):
    await office.say("ann", "settings holidays England")
    await office.press("ann", "Check the days off", on=office.reply)
    yield "days-off", office.reply
    await office.say("bo", "chore")
    entered = {"name": "dishwasher", "crew": list(DRINKS), "days": ["Mon"], "time": "09:30"}
    await office.press("bo", "Start a chore", entered)
    await office.press("bo", "Options", {"needs": "2", "remind": "After 4 hours"})
    await office.wait(14 * 86400)
    yield "rota-two", office.showing("Can't today")
    await office.say("ann", "chore crew dishwasher")
    yield "rota-page", (page := office.reply)
    for name, label in {"schedule": "Change the schedule", "crew": "Change the crew"}.items():
        yield f"form-{name}", await office.open_form("ann", label, page)
    holders = [each["player"] for each in office.club["chores"][-1]["rounds"][-1]["turns"]]
    await office.press(holders[0], "Ask to swap", min(DRINKS.keys() - {*holders}))
    yield "rota-swap", office.saying("It would count as their turn")
    await office.say("bo", "chore crew dishwasher @bo @oz")
    yield "rota-asks", office.reply
    await office.say("ann", "players")
    await office.press("ann", "Has left, or is back", "bo")
    yield "has-left", office.reply
    await office.press("ann", "Yes, they've left")
    yield "has-left-balance", office.reply
    await office.press("ann", "Undo", on=office.reply)
    for line in ("club split", "settings window 5m", "club merge"):
        await office.say("ann", line, "upstairs")
        if "Split it off" in office.reply.controls:
            await office.press("ann", "Split it off")
    yield "merge-first", office.reply


async def in_german(office):
    await office.say("ann", "settings language de")
    await office.wait(86400)
    await office.deal(ann="KC", bo="3H", cy="QH", di="8S", ed="JOKER")
    yield "de-panel", office.reply
    yield "de-round", office.showing("Karte ziehen")
    await office.wait(130)
    yield "de-result", office.saying("macht den Tee")
    await office.say("bo", "")
    yield "de-home", office.reply
    for words in ("exemptions", "help", "me", "fund", "settings"):
        await office.say("bo", words)
        yield f"de-{words}", office.reply
    await office.say("bo", "rules")
    await office.press("bo", words_in("de", _("Post it as a picture")))
    await office.wait(10)
    yield "de-how-tea", office.saying(words_in("de", _("How to play: {game}", game="")))
    await office.say("bo", "race quick house 2")
    yield "de-lobby", office.showing(words_in("de", _("Join")))
    await office.press("bo", words_in("de", _("Start")))
    await office.press("bo", SHOUT)
    await office.wait(8)
    await office.press("bo", words_in("de", _("My cards")))
    yield "de-race-hand", office.reply
    await office.say("cy", "party daily")
    for _step in range(2):
        await office.press("cy", *offered(office.reply)[0], on=office.reply)
    yield "de-party-turn", office.reply
