"""Today's party: one fair deal, par, the review and the day's board."""

import asyncio
import re
import threading
from statistics import mean

from games.queens_party import deals
from games.queens_party.outlook import in_points
from storage import dailies
from tests.scenarios.dialogue import talk
from tests.scenarios.test_party import deck_of
from tests.support.table_play import play_daily

DAY = 86400


async def test_it_is_the_same_for_everyone_and_its_par_is_hidden_until_the_end(office):
    first = await play_daily(office, "ann")
    begun = await play_daily(office, "bo", presses=4)
    assert [each["par"] is None for each in office.export()["games"]] == [False, True]
    await office.restart(outage=3600, deck=deck_of("Macaron"))
    rest, late = await play_daily(office, "bo"), await play_daily(office, "cy", presses=2)
    assert begun[:4] + rest[:-1] == first[:-1] and late == first[:3] and office.shared() == []
    assert sum("You drew" in each for each in first) >= 7 and "Par is" not in "".join(first[:-1])

    game = office.export()["games"][1]
    score, par = game["scores"]["bo"], game["par"]
    way = (
        "level with" if score == par else r"\w+ " + ("better" if score > par else "worse") + " than"
    )
    assert re.match(rf"🏁 {score} points?, {way} par\nPar is {par}:", rest[-1])
    assert "1 of 2 so far" in rest[-1] and await office.say("bo", "party daily") == rest[-1]


async def test_par_is_what_the_highlighted_buttons_score_over_the_six_opening_looks(console):
    for name, look in enumerate(("A and B", "A and C", "A and D", "B and C", "B and D", "C and D")):
        await talk(console, f"p{name}: party daily\np{name}: [Look at {look}]")
        while "Review" not in console.reply.controls:
            controls = console.reply.raw.message.controls()
            (lit,) = (each.label for each in controls if getattr(each, "primary", False))
            await console.press(f"p{name}", lit, on=console.reply)
    games = console.export()["games"]
    assert in_points(mean(each["scores"][each["host"]] for each in games)) == games[0]["par"]


async def test_a_deal_is_chosen_outside_any_transaction_and_is_one_for_all(console, monkeypatch):
    choose, calls, go_on = deals.choose, [], threading.Event()

    def slowly(*arguments):
        calls.append(go_on.wait(10))
        return choose(*arguments)

    monkeypatch.setattr(deals, "choose", slowly)
    await console.say("ann", "drink tea")
    waiting = [
        asyncio.ensure_future(console.room.type(each, "party daily")) for each in ("bo", "cy")
    ]
    await console.room.type("di", "drink chai")
    go_on.set()
    await asyncio.gather(*waiting)
    assert all(calls) and console.game(1) == console.game(2)


async def test_a_review_is_only_for_whoever_finished_that_game(office):
    await office.say("ann", "draw")
    await play_daily(office, "bo", presses=3)
    await talk(office, "bo: {review:1:1} -> only a party of your own that you have finished")
    await play_daily(office, "cy", careless=True)
    await talk(office, "bo: {review:2:1} -> only a party of your own\nbo: {share-daily:2} -> isn't")
    said = await office.press("cy", "Review")
    assert re.search(r"mattered most\. .*cost you about \d+ points?\. The house would have", said)
    assert "Turn 1: You drew" in said and "“Discard” ✗ The house: “Replace my" in said
    await talk(office, "cy: [Back] -> Par is")
    await play_daily(office, "bo")
    await talk(office, "bo: [Review] -> you missed nothing -> not ✗")
    assert len(office.shared()) == 1


async def test_one_board_a_day_has_those_who_share_and_gives_nothing_away(office):
    for name in ("ann", "bo", "cy"):
        await play_daily(office, name, careless=name == "ann")
    await talk(office, "ann: [Share]\n5\nbo: [Share] -> on the day's board\nbo: [Share]\n5")
    (board,) = office.shared()
    row = r"{}: (\w+ \w+ than|level with) par\. Streak: 1 day\.\n"
    rows = rf"1\. {row.format('bo')}2\. {row.format('ann')}"
    assert re.fullmatch(rf"🫖 The party of Tue 2 Mar 2027\n{rows}\D+", board.text)
    await talk(office, "bo: stats daily -> all: 1. bo -> all: 1. cy -> all: 3. ann: −")

    await talk(office, "ann: me erase\nann: [Erase my data]\ncy: [Share]\n5")
    assert "ann" not in office.saying("🫖 The party of").text
    await office.wait(DAY)
    await play_daily(office, "bo")
    await talk(office, "bo: [Share] -> all: Wed 3 Mar 2027 -> all: Streak: 2 days")
    assert len(office.all_saying("🫖 The party of")) == 2


async def test_erasing_buys_no_second_go_and_nothing_of_it_outlasts_the_day(office):
    await office.say("ann", "drink tea")
    await play_daily(office, "bo", presses=3)
    await talk(office, "bo: me erase\nbo: [Erase my data]")
    await office.restart(outage=5)
    await talk(
        office, "bo: party daily -> before your data was erased\ncy: party daily -> same deal"
    )
    marks = lambda: office.read(lambda db: dailies.day(db, "2027-03-02").marks)  # noqa: E731
    assert len(marks()) == 1 and f"'{office.id('bo')}'" not in str(office.dump())
    await talk(office, f"{DAY}\nbo: party daily -> same deal")
    assert marks() is None
    await talk(office, "cy: me erase\ncy: [Erase my data]\nann: settings zone Pacific/Pago_Pago")
    await talk(office, "cy: party daily -> has ended already")
