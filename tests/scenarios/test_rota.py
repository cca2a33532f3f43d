"""A chore's rota in use: dodges, the office, swaps, reminders, crews and removing."""

import pytest

from tests.scenarios.dialogue import talk

DAY = 86400
CREW = {"bo", "cy", "di", "ed"}
only_the_console = pytest.mark.parametrize("office", ["console"], indirect=True)


@pytest.fixture
async def bins(office):
    await office.say("bo", "chore crew bins @bo @cy @di @ed")
    return office


def chore(office):
    return office.club["chores"][0]


def holders(office):
    return [each["player"] for each in chore(office)["rounds"][-1]["turns"]]


async def drawn(office):
    await office.say("bo", "chore draw bins")
    return holders(office)[0]


async def on_its_page(office, user, label, entered=None):
    await office.say(user, "chore crew bins")
    return await office.press(user, label, entered, on=office.reply)


def reminded(office):
    return [each.to for each in office.messages() if "press Done there" in each.text]


async def test_the_page_shows_who_is_still_to_go_the_counts_and_the_last_draws(bins):
    first = await drawn(bins)
    await talk(bins, f"{first}: [Done] -> all: It's done\n{DAY}")
    second = await drawn(bins)
    rest = sorted(CREW - {first, second})
    page = (await bins.say("zed", "chore crew bins")).splitlines()
    assert page[1] == f"Still to go: {', '.join(rest)}"
    assert page[2].endswith(f"1, {rest[0]} 0, {rest[1]} 0")
    assert page[4:6] == [f"• Wed 3 Mar: {second}", f"• Tue 2 Mar: {first} (done)"]
    assert list(bins.reply.controls) == ["Draw now", "Back"]


async def test_naming_yourself_earns_nothing_and_leaves_todays_draw_alone(bins):
    await talk(
        bins, "bo: chore draw bins @bo -> all: one-off\ncy: chore draw post @cy -> all: one-off"
    )
    assert [(each["dealers"], each["counts"]) for each in bins.club["chores"]] == [([], {})] * 2
    loser = await drawn(bins)
    other = min(CREW - {loser})
    await talk(bins, f"{other}: chore draw bins @{other} -> all: one-off")
    assert chore(bins)["counts"] == {loser: 1}


async def test_a_loser_who_draws_again_earns_nothing_and_is_first_in_line_if_last_to_go(bins):
    for _ in range(3):
        await drawn(bins)
        await bins.wait(DAY)
    last = await drawn(bins)
    await talk(bins, f"{last}: chore draw bins -> earns nothing for {last}")
    assert last not in chore(bins)["counts"] and last not in chore(bins)["dealers"]
    await bins.wait(DAY)
    assert await drawn(bins) == last


@only_the_console
async def test_a_colleagues_second_draw_cannot_take_a_turn_away(bins):
    loser = await drawn(bins)
    other = min(CREW - {loser})
    await talk(bins, f"zed: chore draw bins -> is with {loser}")
    assert not bins.reply.controls
    await talk(bins, f"{other}: chore draw bins -> is with {loser}\n{other}: [Draw another turn]")
    assert len(chore(bins)["counts"]) == 2 and chore(bins)["counts"][loser] == 1


@only_the_console
async def test_a_weekly_chore_cannot_be_drawn_away_the_day_after(bins):
    await talk(bins, f"bo: chore schedule bins tuesday 11:00\n{2 * DAY}")
    (loser,) = holders(bins)
    await talk(bins, f"{loser}: chore draw bins -> earns nothing")
    assert loser not in chore(bins)["counts"]


@only_the_console
async def test_a_loser_who_raises_another_round_of_a_chore_with_no_crew_earns_nothing(office):
    await talk(office, "bo: chore draw post\ncy: [Pick a card]\n900")
    (loser,) = holders(office)
    await talk(office, f"{loser}: chore draw post\ndi: [Pick a card]\ndi: [Volunteer]\n900")
    assert chore(office)["counts"] == {"di": 1}


async def test_only_a_chore_that_needs_the_office_follows_who_is_in(bins):
    await talk(
        bins,
        """
        bo: [It needs the office] -> only to people in the office
        cy: chore crew notes @cy
        cy: wfh
        di: me days mon wed
        ed: away today
        bo: chore draw bins -> all: bo gets the chore “bins”, as the only one
        bo: [Can't today] -> no one to pass it to
        bo: chore draw notes -> all: cy gets
        """,
    )
    await bins.say("bo", "chore crew bins")
    assert "away or at home" in await bins.press("bo", "Ask to swap", "cy")


async def test_two_people_have_it_and_one_can_pass_on_only_their_own_place(bins):
    assert "It takes 2 people" in await on_its_page(bins, "bo", "Options", {"needs": "2"})
    await drawn(bins)
    stays, passes = holders(bins)
    assert bins.saying("get the chore").pings == {stays, passes}
    await talk(bins, f"ann: [Can't today] -> More than one\n{passes}: [Can't today]")
    new, still = holders(bins)
    assert still == stays and bins.saying("get the chore").pings == {new}
    assert chore(bins)["counts"] == {stays: 1, new: 1}
    await bins.wait(DAY)
    await drawn(bins)
    assert set(holders(bins)) == CREW - {stays, new}


async def test_a_swap_needs_a_yes_outlasts_a_restart_and_counts_for_whoever_does_it(bins):
    loser = await drawn(bins)
    no, yes, _ = sorted(CREW - {loser})
    assert "Only whoever has" in await bins.force(no, "swap:1")
    assert "until they say yes" in await bins.press(loser, "Ask to swap", no)
    assert bins.showing("Yes").pings == {no}
    await talk(bins, f"{loser}: [Yes] -> Only {no} can answer\n{no}: [No]")
    assert any(e.to == loser and "answer is no" in e.text for e in bins.messages())
    await on_its_page(bins, loser, "Ask to swap", yes)
    await bins.restart(outage=5)
    await talk(bins, f"{yes}: [Yes] -> all: {yes} has the chore “bins”, in place of {loser}")
    assert (chore(bins)["counts"], chore(bins)["dealers"]) == ({yes: 1}, [yes])
    await talk(bins, f"{loser}: {{chore-done:1}} -> whoever got the chore\n{yes}: {{chore-done:1}}")
    assert chore(bins)["rounds"][0]["ready_at"] and chore(bins)["rounds"][0]["made_by"] == yes


@only_the_console
@pytest.mark.parametrize(
    "deed",
    [
        "{loser}: [Done]",
        "{loser}: {{cant:1}}",
        "86400\nbo: chore draw bins",
        "ann: players bar @{other}",
        "{loser}: me erase\n{loser}: [Erase my data]",
        "ann: chore remove bins\nann: [Remove it]",
    ],
)
async def test_a_request_to_swap_ends_with_its_reason(bins, deed):
    loser = await drawn(bins)
    await bins.press(loser, "Ask to swap", other := max(CREW - {loser}))
    await talk(bins, deed.format(loser=loser, other=other))
    assert [each["status"] for each in bins.club["votes"]] == ["withdrawn"]


async def test_an_admin_replaces_someone_even_after_it_is_done(bins):
    loser = await drawn(bins)
    assert "has it already" in await bins.press("ann", "Replace someone", loser)
    await on_its_page(bins, "ann", "Replace someone", "zed")
    assert bins.saying("By order of ann").pings == {"zed"}
    await bins.force("zed", "chore-done:1")
    await on_its_page(bins, "ann", "Replace someone", loser)
    assert bins.saying("By order of ann").pings == set() and chore(bins)["counts"] == {loser: 1}


async def test_one_private_reminder_comes_in_working_hours_unless_it_is_done(bins):
    await on_its_page(bins, "bo", "Options", {"remind": "After 4 hours"})
    await bins.wait_until("2027-03-05T15:00:00Z")
    loser = await drawn(bins)
    await bins.restart(outage=5)
    await bins.wait_until("2027-03-08T08:59:00Z")
    assert reminded(bins) == []
    await bins.wait(120)
    assert reminded(bins) == [loser] and "is still yours" in await bins.say(loser, "")
    await talk(bins, f"{DAY}\nbo: chore draw bins\nann: [Done]\n{3 * DAY}")
    assert reminded(bins) == [loser] and chore(bins)["counts"][loser] == 1


@only_the_console
@pytest.mark.parametrize(
    "deed", ["ann: players bar @{}", "ann: players erase @{}\nann: [Erase their data]"]
)
async def test_todays_chore_is_drawn_again_when_its_holder_goes(bins, deed):
    loser = await drawn(bins)
    await talk(bins, deed.format(loser) + " -> all: drawn again")
    assert list(chore(bins)["counts"]) == holders(bins) != [loser]
    assert loser not in (await bins.say("ann", "chore crew bins")).split()


async def test_a_typed_crew_asks_before_dropping_anyone_and_pings_only_the_new(bins):
    await talk(bins, "cy: chore crew bins @oz -> off “bins”: bo, cy, di, ed")
    question = bins.reply
    assert set(chore(bins)["crew"]) == CREW
    assert "changed since" in await bins.press("di", "Take them off", on=question)
    await bins.press("cy", "Add, and keep them", on=question)
    assert set(chore(bins)["crew"]) == {*CREW, "oz"} and bins.showing("Take me off").pings == {"oz"}
    await talk(bins, "cy: chore crew bins @oz @cy\ncy: [Take them off] -> all: off: bo, di, ed")
    assert chore(bins)["crew"] == ["oz", "cy"]
    await bins.say("ann", "players bar @di")
    assert "di has left" in await on_its_page(bins, "cy", "Change the crew", {"add": ["di"]})
    assert "Not on the crew" in await on_its_page(bins, "cy", "Change the crew", {"remove": ["ed"]})


async def test_a_slack_user_group_fills_a_crew_with_its_people(slack):
    bo, cy, di = map(slack.id, ("bo", "cy", "di"))
    slack.slack.groups = {"eng": [bo, cy, "UR2", "UOLD"], "ops": [di], "ci": ["UR2"]}
    slack.slack.users.update(UR2={"is_bot": True}, UOLD={"deleted": True})
    await slack.slack.deliver(
        slack.slack.command("UANN", "CTEA", "chore crew bins <!subteam^SENG|@eng>")
    )
    await slack.flush()
    assert chore(slack)["crew"] == ["bo", "cy"]
    assert "Nobody in “@ci”" in await on_its_page(slack, "bo", "Change the crew", {"group": "@ci"})
    await on_its_page(slack, "bo", "Change the crew", {"group": "@ops"})
    assert chore(slack)["crew"] == ["bo", "cy", "di"]

    slack.slack.groups = None
    await slack.wait(60)
    await slack.say("bo", "chore crew bins")
    assert list((await slack.open_form("bo", "Change the crew")).fields) == ["add", "remove"]
    ack = await slack.slack.deliver(
        slack.slack.command(bo, "CTEA", "chore crew post <!subteam^SENG>")
    )
    assert "paid Slack plan" in str(ack)


async def test_someone_who_left_discord_without_a_word_is_not_drawn(discord):
    await talk(discord, "ann: chore crew bins @bo @cy\nann: chore schedule bins daily 9:00")
    discord.env.backend.remove_member(discord.guild.id, int(discord.id("bo")))
    await discord.wait(2 * DAY)
    assert [each["players"] for each in chore(discord)["rounds"]] == [["cy"]] * 2


async def test_an_official_player_has_no_say_in_another_teams_chore(bins):
    await bins.play(zed="2C", bo="9C")
    for line in ("remove bins", "crew bins @zed", "schedule bins daily 9:00"):
        assert "Only its crew" in await bins.say("zed", f"chore {line}")
    which = await bins.say("bo", "chore crew bins") and bins.reply.controls["Options"][0]
    checksum = which.partition("~")[0].split(":")[-1]
    for verb in ("crew", "chore-when", "chore-options", "chore-office", "unchore", "chore-again"):
        assert "Only its crew" in await bins.force("zed", f"{verb}:2:{checksum}")


async def test_a_removed_chore_comes_back_whole_for_thirty_days(bins):
    await talk(bins, f"bo: chore schedule bins daily 11:00\n{DAY}")
    before = chore(bins)
    await talk(bins, f"cy: chore remove bins\ncy: [Remove it]\n{2 * DAY} -> not all: gets the")
    await bins.restart(outage=5)
    await talk(bins, "zed: [Bring it back] -> Only its crew\ndi: [Bring it back] -> Next draws")
    assert chore(bins) | {"drawn_until": 0} == before | {"drawn_until": 0}
    await talk(bins, f"{DAY} -> all: gets the\ncy: chore remove bins\ncy: [Remove it]")
    await talk(bins, "cy: chore crew bins @cy\ncy: chore\ncy: [Bring one back] bins -> bins 2")
    await talk(bins, f"cy: chore remove bins 2\ncy: [Remove it]\n{30 * DAY}")
    assert "too long ago" in await bins.press("di", "Bring it back")
    assert bins.club["removed_chores"] == [] and not any('INTO "turns' in e for e in bins.dump())


@only_the_console
async def test_one_person_can_cause_only_so_many_pings_a_day(office):
    crowd = " ".join(f"@p{n}" for n in range(30))
    for name, pings in (("bins", 30), ("post", 0)):
        await office.say("zed", f"chore crew {name} {crowd}")
        assert len(office.showing("Take me off").pings) == pings
    for _ in range(70):
        await office.say("zed", "chore draw bins @p1")
    await talk(
        office, f"zed: chore draw bins @p1 -> 100 pings\n{DAY}\nzed: chore draw bins -> drawn"
    )


async def test_a_split_and_a_merge_keep_the_rota_a_removed_chore_and_the_schedule(bins):
    await talk(bins, f"bo: chore schedule bins daily 11:00\n{DAY}\nann: club split\n{DAY}")
    await talk(bins, "ann: chore crew post @cy\nann: chore remove post\nann: [Remove it]")
    await talk(bins, f"ann: club merge\n{2 * DAY}\ncy: [Bring it back] -> Still to go")
    assert chore(bins)["counts"] == dict.fromkeys(CREW, 1)


@only_the_console
async def test_whoever_has_it_cannot_name_who_has_it_instead(bins):
    loser = await drawn(bins)
    await talk(bins, f"{loser}: chore draw bins @{min(CREW - {loser})} -> can't choose who")
    assert list(bins.reply.controls) == ["Can't today", "Ask to swap"] and holders(bins) == [loser]
    await talk(bins, "ann: chore draw bins @zed -> all: zed gets -> all: Drawn by ann")


@only_the_console
async def test_neither_an_outsider_nor_the_last_in_line_can_draw_a_turn_out_of_hours(bins):
    await talk(bins, f"bo: chore schedule bins daily 11:00\n{2 * DAY + 10 * 3600}\nann: [Done]")
    (last,) = CREW - set(counts := chore(bins)["counts"])
    for asker in ("zed", last):
        await talk(bins, f"{asker}: chore draw bins -> all: {last} gets -> all: one-off")
    assert chore(bins)["counts"] == counts and "one-off" not in await bins.say("zed", "chore")


@only_the_console
async def test_on_a_later_day_it_is_not_passed_back_to_someone_who_has_just_passed(office):
    await talk(office, f"bo: chore crew bins @bo @cy\nbo: chore schedule bins tuesday 11:00\n{DAY}")
    await office.press(holders(office)[0], "Can't today")
    assert "no one to pass it to" in await office.press(holders(office)[0], "Can't today")


@only_the_console
async def test_a_holder_can_be_barred_while_another_round_is_open(office):
    await talk(
        office, "ann: /tea\nbo: chore draw post\ncy: [Pick a card]\n900\ned: chore draw post 1d"
    )
    (loser,) = holders(office)
    await talk(office, f"ann: players bar @{loser} -> all: drawn again")


@only_the_console
async def test_with_no_crew_one_of_two_who_draws_again_gives_up_only_their_own_place(office):
    await talk(office, "bo: chore draw post\ncy: [Pick a card]\nbo: chore post\n")
    await office.press("bo", "Options", {"needs": "2"})
    await talk(office, "900\nbo: chore draw post\ncy: [Pick a card]\ndi: [Pick a card]\n900")
    assert chore(office)["counts"] == {"cy": 1, "di": 1}


async def test_a_holder_who_is_found_to_have_gone_is_replaced_though_the_press_is_refused(discord):
    await discord.say("bo", "chore crew bins @bo @cy @di @ed")
    loser = await drawn(discord)
    *also_gone, stays = sorted(CREW - {loser})
    await discord.wait(7200)
    for name in (loser, *also_gone):
        discord.env.backend.remove_member(discord.guild.id, int(discord.id(name)))
    await discord.press("ann", "Can't today")
    assert holders(discord) == [stays]


@only_the_console
async def test_the_page_knows_who_is_never_in_and_going_home_asks_about_todays(bins):
    await talk(bins, "bo: [It needs the office]\nbo: chore schedule bins tuesday 11:00")
    await talk(bins, "cy: me days mon wed\ndi: me days remote -> Office days: none\ned: away today")
    await talk(
        bins,
        """
        3600
        zed: chore bins -> Still to go: bo, ed -> Never in on its days: cy, di
        bo: wfh tomorrow -> not still yours
        bo: wfh -> “bins” is still yours
        bo: [Done] -> all: It's done
        bo: chore done -> no chore called “done”
        """,
    )
    assert list(bins.reply.controls) == ["Chores"]


@only_the_console
async def test_leavers_who_come_back_cannot_overfill_a_crew(office):
    await office.say("ann", f"chore crew bins {' '.join(f'@p{n}' for n in range(50))}")
    await talk(office, "ann: {has-left:p0}\nann: chore crew bins @new\nann: [Add, and keep them]")
    await office.force("ann", "is-back:p0")
    assert len(chore(office)["crew"]) == 50


@only_the_console
async def test_a_swap_and_a_reminder_outlast_a_split_and_a_merge_waits_for_the_answer(bins):
    await on_its_page(bins, "bo", "Options", {"remind": "After 4 hours"})
    await talk(bins, "bo: chore schedule bins daily 11:00\n3600")
    (loser,) = holders(bins)
    first, second, _ = sorted(CREW - {loser})
    await bins.press(loser, "Ask to swap", first)
    await talk(bins, f"ann: club split\n{first}: [Yes] -> all: in place of {loser}")
    await on_its_page(bins, first, "Ask to swap", second)
    await talk(
        bins, f"ann: club merge -> once it has ended\n{second}: [Yes]\nann: club merge\n14400"
    )
    assert (chore(bins)["counts"], reminded(bins)) == ({second: 1}, [second])


@only_the_console
@pytest.mark.parametrize(
    "deed", ["ann: players bar @bo", "bo: me erase\nbo: [Erase my data]", "ann: {has-left:bo}"]
)
async def test_nobody_is_reminded_of_a_chore_once_they_have_gone(office, deed):
    await talk(office, "ann: chore crew bins @bo")
    await office.press("ann", "Options", {"remind": "After 1 hour"})
    await talk(office, f"ann: chore draw bins\n{deed}\n7200")
    assert len(chore(office)["rounds"]) == 1 and reminded(office) == []
