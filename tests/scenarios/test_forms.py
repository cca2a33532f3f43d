"""What every form promises."""

import pytest

from bot.chat.controls import seal
from storage.connection import reading
from tests.support.exported import export
from tests.support.remote import connected, on_both


async def form_in(office, user, page, label):
    await office.say(user, page)
    return await office.open_form(user, label, office.reply)


def ledger(office):
    return [(each["amount"], each["note"]) for each in office.club["ledger"]]


async def test_it_opens_with_the_present_values_and_changes_nothing(office):
    for line in ("drink earl grey", "me days tue thu", "chore crew bins @ann @bo"):
        await office.say("ann", line)
    await office.say("ann", "chore schedule bins fri 9:30 and 16:00")
    before = office.dump()
    assert (await form_in(office, "ann", "me", "Set my usual")).values == {"drink": "earl grey"}
    assert (await form_in(office, "ann", "me", "Office days")).values == {"days": ["Tue", "Thu"]}
    await office.say("ann", "chore")
    await office.press("ann", "Open a chore", "bins")
    form = await office.open_form("ann", "Change the schedule")
    assert form.values == {"repeat": "Every week", "days": ["Fri"], "start": "", "time": "09:30"}
    assert office.dump() == before

    await office.send(form, days=["Mon"])
    assert office.club["chores"][0]["schedule"] == {"days": [0], "times": [570, 960]}


async def test_each_bad_field_is_named_and_what_was_entered_is_kept(office):
    await office.say("ann", "drink tea")
    form, before = await form_in(office, "ann", "settings", "Set up the club"), office.dump()
    entered = {
        "zone": "Atlantis",
        "currency": "doubloons",
        "holidays": "Wales",
        "schedule": "é" * 150,
    }
    said = await office.send(form, **entered)
    assert "“Atlantis”" in said and "“doubloons”" in said and "Wales" not in said
    if office.platform == "slack":
        assert set(office.faults) == {"zone", "currency", "schedule"}
    else:
        assert "Time zone – " in said and "Currency – " in said
    if office.platform == "discord":
        await office.restart()
    form = await office.after_a_fault(form)
    assert form.values == entered | {"language": "English"} and office.dump() == before

    await office.send(form, zone="Cardiff", currency="GBP", schedule="")
    assert (office.club["zone"], office.club["holidays"]) == ("Europe/London", "GB-WLS")


async def test_a_fault_between_two_fields_is_named_beside_one(office):
    form = await form_in(office, "bo", "me", "Go away")
    assert "before the first" in await office.send(form, first="2027-03-10", last="2027-03-05")
    form = await form_in(office, "bo", "chore", "Start a chore")
    assert "days and a time" in await office.send(form, name="bins", days=["Mon"])
    assert office.export()["clubs"][0]["chores"] == []


@on_both
async def test_sent_twice_it_acts_once_even_after_a_restart(remote, tmp_path):
    async with connected(remote, tmp_path):
        first, second = [await remote.open_form(1, 1, "spend") for _ in range(2)]
    for form in (first, first, second):
        async with connected(remote, tmp_path, at=len(remote.api.messages) * 10):
            await remote.api.deliver(remote.submission(1, 1, form, {"amount": "1.45"}))
    with reading(remote.server.path(tmp_path)) as db:
        assert [each["amount"] for each in export(db)["clubs"][0]["ledger"]] == [145, 145]


@pytest.mark.parametrize(
    ("meanwhile", "cause"),
    [
        ("settings fund off", "switched off"),
        ("players bar @bo", "barred"),
        ("settings currency JPY", "changed while the form was open"),
    ],
)
async def test_one_left_open_is_checked_again(office, meanwhile, cause):
    form = await form_in(office, "bo", "fund", "Note a purchase")
    await office.say("ann", meanwhile)
    assert cause in await office.send(form, amount="15", note="milk")
    assert ledger(office) == []


async def test_one_left_open_does_not_undo_a_colleagues_change(office):
    await office.say("ann", "chore crew bins @ann @bo @cy")
    await office.say("ann", "chore")
    await office.press("ann", "Open a chore", "bins")
    form = await office.open_form("ann", "Change the schedule")
    await office.say("cy", "chore schedule bins friday 16:00")
    assert "changed while" in await office.send(form, repeat="Every other week")
    assert office.club["chores"][0]["schedule"] == {"days": [4], "times": [960]}
    form = await office.after_a_fault(form)
    assert [*form.values.values()] == ["Every other week", ["Fri"], "", "16:00"]


async def test_a_refusal_that_is_no_fields_fault_keeps_what_was_entered(office):
    form = await form_in(office, "bo", "fund", "Note a purchase")
    assert "nobody else has played" in await office.send(form, amount="80", note="an urn")
    assert list((await office.after_a_fault(form)).values.values())[:2] == ["80", "an urn"]


async def test_a_page_that_a_forged_control_names_is_never_a_deed(office):
    await office.play(ann="2C", bo="9C")
    forged = seal(office.server, "<draw>me:ping:on")
    assert "don't recognise" in await office.press_id("bo", office.shared()[0], forged)


async def test_a_fields_fault_is_named_where_there_is_no_form(console):
    await console.play(ann="2C", bo="9C")
    pressed = seal(console.server, "language:klingon")
    assert "don't speak “klingon”" in await console.press_id("ann", console.shared()[0], pressed)


async def test_first_time_set_up_is_one_form_with_guesses_and_one_undo(slack):
    slack.slack.users["UANN"] |= {"tz": "Europe/Berlin", "locale": "de-DE"}
    form = await form_in(slack, "ann", "", "Set up the club")
    assert form.values == {
        "zone": "Europe/Berlin",
        "language": "Deutsch",
        "currency": "EUR",
        "holidays": "Germany",
        "schedule": "weekdays 10:30 and 15:00",
    }
    await slack.send(form, schedule="werktags 10:30")
    club = slack.club
    assert [club[each] for each in ("language", "currency", "holidays")] == ["de", "EUR", "DE"]
    assert club["schedule"]["times"] == [630] and "Club einrichten" not in slack.reply.controls
    await slack.press("ann", "Rückgängig")
    club = slack.club
    assert [club[each] for each in ("language", "currency", "schedule")] == ["en", "GBP", None]


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "pt-BR"])
async def test_a_settings_form_that_is_sent_as_it_opened_changes_nothing(console, language):
    for line in (
        "holidays Scotland, 24 December to 2 January", "schedule mon wed 9:30 and 15:00",
        "cooldown 90s", "channels here", "limit 1234.50", "hours 9-24", f"language {language}",
    ):  # fmt: skip
        await console.say("ann", f"settings {line}")
    await console.say("ann", "settings")
    before = console.export()
    for label in list(console.reply.controls)[:4]:
        await console.press("ann", label, {})
    assert console.export() == before and len(console.shared()) == 8


async def test_choosing_german_offers_euros(office):
    await office.say("ann", "settings language de")
    await office.press("ann", "Zu Euro (EUR) wechseln")
    assert office.club["currency"] == "EUR"


async def test_the_holidays_in_a_form_are_the_whole_list(console):
    await console.say("ann", "settings holidays Wales, 3 June")
    await console.say("ann", "settings")
    await console.press("ann", "Set up the club", {"holidays": "GB-WLS, 4 June"})
    assert "(GB-WLS), Fri 4 Jun 2027 (" in console.reply.text


async def test_an_admin_lets_the_bot_into_a_channel_from_that_channel(chat):
    await chat.say("ann", "settings channels here")
    await chat.say("ann", "", "upstairs")
    for label in ("Club", "Settings"):
        await chat.press("ann", label, on=chat.reply)
    await chat.press("ann", "For admins", {"channels": "In those, and this one too"})
    for channel in ("tea", "upstairs"):
        assert "Who is safe" in await chat.say("bo", "", channel)
    assert "only work in" in await chat.say("bo", "", "kitchen")


async def test_a_bot_that_is_picked_is_refused(discord):
    form = await form_in(discord, "ann", "chore", "Start a chore")
    discord._members["robot"] = discord.guild.add_member(discord.env.create_user("robot", bot=True))
    assert "is a bot" in await discord.send(form, name="bins", crew=["ann", "robot"])


async def test_a_crew_too_long_for_discords_menu_can_be_changed(discord):
    crew = [f"p{n}" for n in range(26)]
    await discord.say("ann", f"chore crew bins @{' @'.join(crew)}")
    await discord.say("ann", "chore")
    await discord.press("ann", "Open a chore", "bins")
    await discord.press("ann", "Change the crew", {"add": ["bo"], "remove": ["p0"]})
    assert discord.club["chores"][0]["crew"] == [*crew[1:], "bo"]
