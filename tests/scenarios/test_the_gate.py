"""Every command and press, tried as a stranger, when barred, elsewhere and with its switch off."""

from typing import NamedTuple

import pytest

from bot.chat.controls import seal
from bot.framework.gate import PARTS
from bot.framework.parsing import parse
from bot.framework.registry import COMMANDS, PRESSES

# By switch and by who may: typed lines, and presses in brackets. It is written out here, and not
# read from the gates, so that a wrong gate fails. What "finishes" works with every switch off.
# Round 2 is an open round of tea and round 3 a chore's. Table 1 is a party and table 2 a race.
EXPECTED = {
    ("tea", "anyone"): """draw; [draw]; [draw-anyway]; [join:2]; [late-cup:1]; [practice]; time
        drink; [usual]; board; [board:1]; history; [history:1]; records; [share]; stats
        [stats:tea-all]; [share-stats:tea-all]""",
    ("tea", "official"): """forfeit @bo sing; [overdue:1]; propose rule Mugs; propose repeal 1
        propose switch whiteboard; propose pack piquet; settings schedule weekdays 10:30
        [new-rule]; [other-rule]; [forfeit]""",
    ("tea", "admin"): "[their-usual]; [dealers]",
    ("fund", "anyone"): """fund show; [fund:1]; fund pay 1; [tin:100:0]; [repaid:ann]; fund settle
        [all-paid:1]; fund undo; fund spend 1; biscuits bought 3; [spend]; [pay-in]
        [paid-me]; [cost]; [undo-entry:1]; [refund:1]; [settle-up]; [paid-them]
        [take-back:1]; [members:1]; [member:1]; [entry:1]; [correct:1]; [refund-of:1]
        [statement:bo:1]; [their-statement]; [accounts:0:1]; [remind]; [whip-paid:1]
        [paid-part:-]""",
    (
        "fund",
        "treasurer",
    ): """fund whip 1; [whip]; [hand-on-debt]; fund hand @bo; [leftovers]; [leftover:paid:1]
        [treasurer]; [count]; [carry-over]; [change-members]""",
    ("chores", "anyone"): """chore list; [chores:1]; chore crew bins; chore draw bins; [join:3]
        chore leave bins; [uncrew:2:1]; chore schedule bins off; chore remove bins
        [unchore:2:1]; [new-chore]; [crew:2:1]; [chore:2-1]; [chore-undo:2:1]
        [chore-draw:2:1]; [chore-remove:2:1]; [chore-again:2:1]; [chore-office:2:1]
        [chore-when:2:1]; [chore-options:2:1]; [rechore:2-1]; [set-crew:2:1:1]""",
    ("party", "anyone"): """party; party learn; [learn:1]; [daily]; [share-daily:1]; [review:1:1]
        [sit:1]
        [house:1]; [option:1:timer=15]; [start:1]; [start-house:1]; [again:1]
        stats party; stats daily""",
    ("race", "anyone"): """race; [race]; [learn-race:1]; [sit:2]; [house:2]; [start:2]; [again:2]
        stats race""",
    (
        "finishes",
        "anyone",
    ): """[cup:2:tea]; [fair:2]; [more:1]; [more:2]; [order:2:1]; [order-else:2]; [once:2]
        volunteer; [volunteer:2]; reveal; [reveal:2]; leave; [leave:2]; [stalemate:1]; sign
        [sign:1]; [thank:1]; [nudge:1]; [offer:1]; [offered:1:bo:no]; [ready:1]; [details:1:1]
        biscuits list; [biscuits:1]; biscuits bought; [bought:1]; [bought-for:1]; [take-duty:1]
        [hand-on]
        biscuits hand @bo; [cant:3]; [move:1:cards]; [choose:1:0:cards]; [unsit:1]
        [ballots:1]; [chore-done:3]; [swap:3]; [chore-cards:3:1]
        [stand:2]; [seat:1]; [end:2]; club end; exemptions; [today:1]; club votes; [vote:1:yes]
        [unvote:1:yes]; [withdraw:1]; club annul; players list; [players:1]; players away
        [away:1]; settings; settings window; [settings]; [games]; [votes]; [picture:party]
        [holidays]""",
    ("finishes", "official"): """players object @fay; players admit @fay; players add @fay
        settings window 3m; [language:en]; [unset:{change}]; settings schedule off; club split
        [split]; settings schedule to off; [set-up]; [set-hours]; [set-money]; [player]
        [region:DE]; [days-off]""",
    ("finishes", "admin, for this value"): "settings cooldown 5m",
    ("finishes", "admin"): """players remove @bo; players bar @gus; players unbar @gus
        players erase @gus; club merge; [merge]; club cancel; [cancel:2]
        [annul:1]; [set-policy]; [stand-in:3]; [who-left]; [ask-left:gus]; [has-left:hal]
        [is-back:hal]""",
    ("finishes", "the barred too"): """help; [privacy]; rules; [rules:1]; me; [me:ping:on]
        [mine]; [days]; [go-away:{me}]; [re-away:{me}:1]
        [home]; [club]; [help]; [commands:1]; [how:1]; [unaway:bo:1:0]; [erase:gus]""",
}
BARRED = "An admin has barred you from teabot on this server."
FOR_ADMINS = "Only a server admin can do that."
FOR_THE_TREASURER = "Only a server admin or the treasurer can do that."
FOR_OFFICIALS = "Only an official player or a server admin can do that."
OFF = "That is switched off here."
ELSEWHERE = "On this server I only work in"


class Case(NamedTuple):
    switch: str
    who: str
    deed: str


CASES = [
    Case(*gate, deed.strip())
    for gate, deeds in EXPECTED.items()
    for deed in deeds.replace("\n", ";").split(";")
]


@pytest.fixture
async def busy(office):
    await office.play(ann="2C", bo="9C")
    await office.wait(120)
    for line in ("draw 15m", "chore draw bins", "party", "race", "settings window 4m"):
        await office.say("ann", line)
    office.change = office.reply.controls["Undo"][0].partition("~")[0].split(":")[1]
    return office


async def refusal(office, user, case, channel="tea"):
    """Returns the gate's sentence, if that is the reply."""
    await office.wait(0.1)
    if case.deed.startswith("["):
        action = seal(
            office.server, case.deed[1:-1].format(change=office.change, me=office.id(user))
        )
        on = office.shared()[0] if channel == "tea" else office.elsewhere
        reply = await office.press_id(user, on, action)
    else:
        reply = await office.say(user, case.deed, channel)
    if BARRED in reply and office.reply.controls:
        # A page that says so, and still offers what is left to them.
        return None
    refusals = BARRED, FOR_ADMINS, FOR_THE_TREASURER, FOR_OFFICIALS, OFF, ELSEWHERE
    return next((each for each in refusals if each in reply), None)


async def walk(office, user, cases, expected, channel="tea"):
    """The refusals come first, so that they can be seen to change nothing."""
    before = office.dump()
    for case in filter(expected, cases):
        assert (case.deed, await refusal(office, user, case, channel)) == (
            case.deed,
            expected(case),
        )
    assert office.dump() == before
    for case in (each for each in cases if not expected(each)):
        assert (case.deed, await refusal(office, user, case, channel)) == (case.deed, None)


def test_the_walk_has_every_command_press_and_switch():
    pressed = {each.deed[1:-1].split(":")[0] for each in CASES if each.deed.startswith("[")}
    typed = {parse(each.deed).command for each in CASES if not each.deed.startswith("[")}
    assert (typed, pressed) == (set(COMMANDS), set(PRESSES))
    assert {each.switch for each in CASES} == {*PARTS, "finishes"}


async def test_a_stranger_can_do_nothing_that_is_for_officials_or_admins(busy):
    said = {"official": FOR_OFFICIALS, "admin": FOR_ADMINS, "admin, for this value": FOR_ADMINS}
    said["treasurer"] = FOR_THE_TREASURER
    await walk(busy, "cy", CASES, lambda case: said.get(case.who))


@pytest.mark.parametrize("office", ["slack"], indirect=True)
async def test_a_treasurer_does_the_funds_admin_jobs_and_no_others_and_only_in_the_channels(busy):
    await busy.say("ann", "fund")
    await busy.press("ann", "Treasurer", {"player": "cy"})
    jobs = [each for each in CASES if each.who in ("admin", "treasurer")]
    await walk(busy, "cy", jobs, lambda case: FOR_ADMINS if case.who == "admin" else None)
    await busy.say("ann", "settings channels here")
    assert ELSEWHERE in await busy.say("cy", "fund whip 1", "upstairs")


async def test_a_barred_person_has_only_help_and_their_own_data(busy):
    await busy.say("ann", "players bar @bo")
    said = {"the barred too": None, "admin": FOR_ADMINS, "treasurer": FOR_THE_TREASURER}
    await walk(busy, "bo", CASES, lambda case: said.get(case.who, BARRED))


async def test_a_switch_stops_an_admin_too_and_what_is_under_way_still_finishes(busy):
    for part in PARTS:
        await busy.say("ann", f"settings {part} off")
        await walk(busy, "ann", [each for each in CASES if each.switch == part], lambda _: OFF)
        await busy.say("ann", f"settings {part} on")
    for part in PARTS:
        await busy.say("ann", f"settings {part} off")
    await walk(busy, "ann", [each for each in CASES if each.switch == "finishes"], lambda _: None)


@pytest.mark.parametrize("office", ["slack", "discord"], indirect=True)
async def test_outside_the_bots_channels_there_is_only_erasing(busy):
    await busy.say("bo", "fund pay 1", "upstairs")
    busy.elsewhere = busy.saying("paid in")
    await busy.say("ann", "settings channels here")

    def expected(case):
        if case.deed in ("[erase:gus]",):
            return None
        return {"admin": FOR_ADMINS, "treasurer": FOR_THE_TREASURER}.get(case.who, ELSEWHERE)

    await walk(busy, "bo", CASES, expected, "upstairs")
    assert "now all" in await busy.say("ann", "settings channels all", "upstairs")


async def test_with_admins_only_on_an_official_player_cannot_change_the_club(office):
    await office.play(ann="2C", bo="9C")
    await office.say("ann", "settings admins-only on")
    for line in ("settings window 3m", "settings language de", "club split"):
        assert await office.say("bo", line) == FOR_ADMINS


async def test_a_founder_who_may_set_the_language_may_undo_it(office):
    await office.say("bo", "settings language de")
    await office.press("bo", "Rückgängig")
    assert office.club["language"] == "en"


async def test_ive_paid_writes_nothing_once_the_fund_is_off(office):
    await office.play(ann="2C", bo="9C")
    await office.say("ann", "fund whip 1")
    await office.say("ann", "settings fund off")
    before = office.club["ledger"]
    assert OFF in await office.press("bo", "I've paid")
    assert office.club["ledger"] == before


async def test_with_the_tea_off_a_typed_leave_works_as_the_button_does(office):
    await office.deal(ann="2C", bo="9C", cy="5C")
    await office.say("ann", "settings tea off")
    await office.say("bo", "leave")
    await office.press("cy", "Leave")
    assert "In: ann" in office.shared()[0].text


async def test_a_reply_offers_no_button_that_is_switched_off_or_barred(office):
    await office.say("bo", "time")
    assert set(office.reply.controls) == {"A round of tea", "The race"}
    await office.say("ann", "settings race off")
    await office.say("bo", "time")
    assert set(office.reply.controls) == {"A round of tea"}
    await office.say("ann", "players bar @bo")
    await office.say("bo", "help")
    assert set(office.reply.controls) == {"Home", "The rules", "All commands", "Privacy"}


async def test_the_app_home_shows_only_what_is_on_and_nothing_to_the_barred(slack):
    async def home():
        await slack.deliver(
            slack.slack.event({"type": "app_home_opened", "user": "UBO", "tab": "home"})
        )
        shown = slack.slack.homes["UBO"]
        seen = f"{shown.text} {[each['text']['text'] for each in shown.elements]}"
        return [each for each in ("Who is safe", "Games", "barred") if each in seen]

    await slack.play(ann="2C", bo="9C")
    assert await home() == ["Who is safe", "Games"]
    await slack.say("ann", "settings tea off")
    assert await home() == ["Games"]
    await slack.say("ann", "players bar @bo")
    assert await home() == ["barred"]


async def test_with_the_fund_off_nobody_is_asked_what_their_biscuits_cost(office):
    await office.play(ann="2C", bo="QH")
    await office.say("bo", "biscuits")
    assert "Give the cost" in office.reply.controls
    await office.say("ann", "settings fund off")
    await office.say("bo", "biscuits")
    assert "Give the cost" not in office.reply.controls
    assert await office.press("bo", "Bought them") == "Thank you."
