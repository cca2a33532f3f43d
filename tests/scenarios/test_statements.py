"""A person's statement, and the club's by month."""

import re

from tests.scenarios.dialogue import talk


async def read_through(office, user):
    """Returns each line's change and running balance, over every page."""
    text = office.reply.text
    while "Next" in office.reply.controls:
        text += await office.press(user, "Next", on=office.reply)
    return re.findall(r"↳ (\S+), [a-z ]+ (\S?[£€][\d.]+)", text)


async def test_statements_run_through_their_pages_and_months_in_the_clubs_zone(office):
    await talk(office, "ann: settings zone Tokyo\nbo: fund pay 5\ncy: fund pay 1")
    # It is April in Tokyo.
    await office.wait_until("2027-03-31T16:00:00Z")
    for _ in range(9):
        await office.say("cy", "fund spend £1 milk")
    await talk(office, "cy: fund undo\nbo: fund\nbo: [Statement] -> April 2027 -> 1 Apr · Entry 12")
    shares = [("-£0.50", f"£{n / 2:.2f}") for n in range(1, 10)]
    assert await read_through(office, "bo") == [("+£0.50", "£1.00"), *shares, ("+£5.00", "£5.00")]

    assert "Statement for cy" in await office.press("bo", "Someone else's", "cy", on=office.reply)
    assert (await read_through(office, "bo"))[0] == ("-£0.50", "-£1.00")

    await talk(office, "bo: [Club statement] -> April 2027 -> Purchases came to £8.00")
    assert [tin for _, tin in await read_through(office, "bo")] == [
        "£0.00",
        *(f"£{n}.00" for n in range(1, 6)),
    ]
    await office.press("bo", "March 2027", on=office.reply)
    assert await read_through(office, "bo") == [("+£1.00", "£6.00"), ("+£5.00", "£5.00")]
    assert "bo paid in £5.00" in await office.press(
        "bo", "Open an entry", "1: £5.00", on=office.reply
    )


async def test_a_statement_keeps_each_currency_apart_and_can_be_empty(console):
    await talk(
        console,
        """
        bo: fund pay 5
        bo: fund spend £5 tea
        ann: settings currency EUR
        bo: fund pay 2
        cy: {statement:cy:0} -> nothing here yet
        cy: {accounts:202713:1} -> not statement
        bo: {statement:bo:1}
        """,
    )
    assert await read_through(console, "bo") == [
        ("+€2.00", "€2.00"),
        ("-£5.00", "£0.00"),
        ("+£5.00", "£5.00"),
    ]
