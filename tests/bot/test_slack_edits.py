"""A workspace's 50 edits a minute go first to whatever someone is waiting on soonest."""

from random import Random

from bot.chat.controls import seal
from bot.features.tables.games import PRESENTERS
from storage import outbox
from tests.conftest import offices
from tests.support.slack_stand_in import Posted
from tests.support.table_play import board_of

pictured = offices("slack", pictures=True)


async def from_a_panel(slack, user, action, channel="tea"):
    """A press whose URL is no use for a shared message."""
    panel = Posted("1.1", slack.channel(channel), None, slack.id(user), [], 0)
    await slack.deliver(slack.slack.press(slack.id(user), panel, seal(slack.server, action)))


async def test_beside_eight_races_and_a_busy_round_a_lobby_is_prompt_and_nothing_starves(slack):
    races, rng = range(1, 9), Random(1)
    for table in races:
        await slack.say(f"a{table}", "race", "games")
        for user, action in [("b", "sit"), ("a", "start")]:
            await from_a_panel(slack, f"{user}{table}", f"{action}:{table}", "games")
    await slack.flush()
    await slack.say("ann", "draw 15m")
    await slack.say("cy", "party", "quiet")
    lobby, slack.patient, start = slack.showing("Join").raw, False, slack.clock.now()
    for second in range(0, 50, 2):
        for table in races:
            for seat, user in enumerate("ab"):
                if move := PRESENTERS["race"].house_move(slack.game(table).view(seat), rng):
                    await from_a_panel(slack, f"{user}{table}", f"move:{table}:{move}", "games")
                    break
        await slack.say(f"p{second}", "draw")
        if second == 30:
            await from_a_panel(slack, "di", "sit:9", "quiet")
        await slack.wait(2)
    assert "di" in lobby.text and lobby.edited_at[0] - (start + 30) <= 10
    for table in races:
        assert slack.clock.now() - board_of(slack, table).raw.edited_at[-1] <= 20


async def test_a_press_on_a_shared_message_edits_it_by_its_own_url(slack):
    await slack.say("ann", "draw")
    for user in ("bo", "cy"):
        await slack.press(user, "Pick a card")
    assert "ann, bo, cy" in slack.showing("Pick a card").text
    assert slack.slack.count("chat.update") == 0
    for user in ("di", "ed"):
        await slack.say(user, "draw")
    assert slack.slack.count("chat.update") == 1


async def test_urls_that_fail_freeze_nothing_however_often_people_press(slack):
    await slack.say("ann", "draw")
    live, slack.patient = slack.showing("Pick a card"), False
    slack.slack.fail("response_url", 429, for_ever=True)
    for number in range(8):
        await slack.press(f"p{number}", "Pick a card", on=live)
        await slack.wait(1)
    assert "p5" in live.raw.text


async def test_an_expired_url_is_not_tried(slack, caplog):
    await slack.say("ann", "party 1d")
    await slack.press("bo", "Join")
    await slack.wait(1801)
    await from_a_panel(slack, "cy", "sit:1")
    await slack.flush()
    assert "cy" in slack.showing("Join").text and "not sent" not in caplog.text


async def test_erasures_redraws_wait_for_a_live_round(pictured):
    for _ in range(4):
        await pictured.play(ann="2C", cy="9C", bo="KC")
        await pictured.wait(3600)
    await pictured.say("ann", "draw")
    await pictured.say("cy", "me erase")
    live, pictured.patient = pictured.showing("Pick a card").raw, False
    await pictured.press("cy", "Erase my data")
    await pictured.say("bo", "draw")
    await pictured.wait(2.6)
    waiting = [each.key for each in pictured.read(outbox.pending) if each.body]
    assert "ann, bo" in live.text and len(waiting) >= 2
    await pictured.wait(10)
    assert not any("cy" in each.text for each in pictured.all_saying("makes the tea"))
