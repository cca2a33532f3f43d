"""The days on which offices really close, and checking them."""

from datetime import date

import pytest

from bot.features import days_off
from storage.clubs import Club
from tests.scenarios.dialogue import talk


@pytest.mark.parametrize(
    ("typed", "closed", "open"),
    [
        ("England", "2027-03-29", "2027-08-02"),
        ("Quebec", "2027-10-11", "2027-02-15"),
        ("Nova Scotia", "2027-05-24", "2027-05-25"),
        ("Brazil", "2027-02-09", "2027-02-11"),
        ("Sweden", "2027-06-25", "2027-05-07"),
        ("Turkey", "2027-10-29", "2027-10-27"),
        ("Hong Kong", "2027-07-01", "2027-07-02"),
        ("Ireland", "2027-03-17", "2027-03-26"),
    ],
)
def test_a_region_closes_on_the_days_that_its_offices_do(typed, closed, open):
    days_off.change(club := Club(1, None, 0, "UTC"), typed, date(2027, 1, 4))
    assert [days_off.of(club)(date.fromisoformat(day)) for day in (closed, open)] == [True, False]


async def test_the_coming_days_are_shown_and_a_choice_holds_every_year(office):
    await talk(
        office,
        """
        ann: settings holidays Ireland, 4 March
        ann: [Check the days off] -> Wed 17 Mar 2027: Saint Patrick -> own: Thu 4 Mar 2027
        bo: {holidays} -> Working days here: Good Friday -> not 26 Mar
        """,
    )
    assert "Choose the days" not in office.reply.controls
    form = await office.open_form("ann", "Choose the days")
    kept = [each for each in form.values["kept"] if "Patrick" not in each]
    said = await office.send(form, kept=[*kept, "Fri 26 Mar 2027: Good Friday"])
    assert "26 Mar" in said and "Working days here: Saint Patrick" in said
    assert "Days off: Good Friday" in office.saying("ann changed the holidays").text
    await office.restart(outage=365 * 86400)
    await talk(office, "ann: {holidays} -> Fri 14 Apr 2028 -> not 17 Mar")


async def test_a_country_with_regions_asks_for_one(office):
    await talk(
        office,
        """
        ann: settings
        ann: [Check the days off] -> keeps no public holidays
        ann: settings holidays Germany
        ann: [Check the days off] -> Your region may have more -> not Corpus Christi
        ann: [Region] Bayern -> Corpus Christi -> not may have more
        """,
    )


async def test_a_choice_can_be_undone_and_a_province_has_its_english_name(console):
    await talk(console, "ann: settings holidays CA-BC -> British Columbia\nann: {holidays}")
    assert (
        "Canada Day"
        not in (await console.press("ann", "Choose the days", {"kept": []})).split(
            "Working days here"
        )[0]
    )
    await talk(console, "ann: [Undo] -> 1 Jul 2027: Canada Day")


async def test_a_split_takes_the_choice_along_and_a_merge_says_that_its_own_will_end(office):
    await talk(office, "ann: settings holidays Ireland\nann: [Check the days off]")
    await office.press("ann", "Choose the days", {"kept": ["Fri 26 Mar 2027: Good Friday"]})
    await talk(office, "ann: club split\nann: {holidays} -> 26 Mar -> not 17 Mar")
    await office.press("ann", "Choose the days", {"kept": []})
    await talk(
        office, "ann: club merge -> choice of holidays\nann: [Merge it]\nann: {holidays} -> 26 Mar"
    )
