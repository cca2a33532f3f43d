"""Who may write in the fund's book, and how much without a nod."""


async def test_a_purchase_of_exactly_the_limit_needs_no_nod_and_a_penny_more_does(office):
    await office.play(ann="2C", bo="9C")
    await office.say("bo", "fund spend £50 urn")
    await office.say("bo", "fund spend 50.01 samovar")
    assert [each["amount"] for each in office.club["ledger"]] == [5000]
    await office.press("ann", "Yes")
    assert [each["amount"] for each in office.club["ledger"]] == [5000, 5001]


async def test_only_an_admin_settles_a_leavers_debt(office):
    await office.play(ann="2C", bo="9C")
    await office.say("ann", "fund spend £2 milk")
    await office.say("ann", "players bar @bo")
    await office.say("cy", "fund")
    assert "Settle for leavers" not in office.reply.controls

    await office.say("ann", "fund")
    await office.press("ann", "Settle for leavers")
    offer = office.reply
    for label in ("It's been paid", "Write it off"):
        assert "server admin" in await office.press("cy", label, on=offer)
    assert office.club["debts"] == [{"debtor": "bo", "creditor": "ann", "amount": 100}]
    await office.press("ann", "Write it off", on=offer)
    assert office.club["debts"] == []
