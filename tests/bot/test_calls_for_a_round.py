"""What a round of three costs in calls, beside what it cost in release 2."""

import pytest

from tests.conftest import offices

pictured = offices("slack", "discord", pictures=True)
# Counted by this test at a467eed, by whether the loser signs.
RELEASE_2 = {"slack": {True: 17, False: 16}, "discord": {True: 16, False: 17}}


def calls(office):
    return len(office.slack.calls if office.platform == "slack" else office.env.http_requests)


@pytest.mark.parametrize("signs", [True, False])
async def test_a_round_takes_no_more_calls_than_in_release_2(pictured, signs):
    await pictured.play(di="2C", ed="9C")
    await pictured.wait(86400)
    before = calls(pictured)
    # Typed, because a press would pay for an edit on Slack.
    for name in ("ann", "bo", "cy"):
        await pictured.say(name, "draw")
    await pictured.wait(150)
    result = pictured.result_of(2)
    if signs:
        await pictured.press(pictured.club["rounds"][-1]["loser"], "Sign the whiteboard", on=result)
    await pictured.wait(3600)
    assert result.picture and calls(pictured) - before <= RELEASE_2[pictured.platform][signs]
