"""What a third game gets for its one line. test_toy_game.py runs these, with that line added."""

from bot.chat.controls import seal
from tests.support.table_play import board_of, sit_down


async def test_it_has_a_lobby_a_game_that_survives_a_restart_and_stats(office):
    await sit_down(office, "lumps", "ann", "bo")
    for player, take in (("ann", 3), ("bo", 1), ("ann", 2)):
        await office.restart()
        await office.press(player, "My cards", on=board_of(office, 1))
        await office.press(player, f"Take {take}", on=office.reply)
    assert "ann wins" in (end := office.saying("🏁")).text
    assert "The bowl is empty" in await office.more("cy", end)
    assert [each["game"] for each in office.export()["games"]] == ["lumps"]
    await office.say("bo", "stats lumps")
    assert "1. ann: won 1 of 1" in office.saying("The Last Lump: all time").text


async def test_the_house_plays_it(office):
    await sit_down(office, "lumps solo", "ann")
    await office.press("ann", "My cards", on=board_of(office, 1))
    assert "1 lumps are left" in await office.press("ann", "Take 3", on=office.reply)


async def test_it_has_help_rules_and_a_switch(office):
    assert "/tea club lumps – The Last Lump: a sugar bowl" in await office.say("bo", "help")
    assert "house players" in await office.say("bo", "help lumps")
    assert "last lump wins" in await office.say("bo", "rules lumps")
    await office.press("bo", "Post it as a picture")
    assert "Take up to three lumps" in office.saying("How to play: The Last Lump").text
    await office.say("ann", "settings")
    assert "The Last Lump" in (await office.open_form("ann", "For admins")).values["parts"]
    await office.say("ann", "")
    await office.press("ann", "Games")
    assert "The Last Lump" in office.reply.controls

    await office.say("bo", "lumps")
    await office.say("ann", "settings lumps off")
    assert "lumps" not in await office.say("bo", "help")
    assert "switched off" in await office.say("bo", "lumps")
    assert "switched off" in await office.press("cy", "Join")


async def test_it_is_offered_to_whoever_types_play(console):
    await console.say("bo", "play")
    await console.press("bo", "The Last Lump")
    assert "Seated (1 of 3): bo" in console.saying("The Last Lump").text


async def test_on_discord_it_is_under_club_and_hints_say_so(discord):
    await discord.member("ann").slash(discord.room("tea"), "tea club lumps", house=1)
    await discord.flush()
    await discord.press("ann", "Start")
    late = seal(discord.server, "sit:1")
    await discord.press_id("bo", discord.shared()[0], late)
    assert "Your table is open" in await discord.press("bo", "Open a table")
    assert "/tea club lumps" in await discord.say("bo", "help")
