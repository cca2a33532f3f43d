"""`/tea records`."""

from bot.chat.message import Bold, Message, Text, say
from bot.chat.wording import joined, who
from bot.commands.result import day_played
from bot.framework.context import Context
from bot.framework.registry import command
from bot.reading.calendar import spell_date
from bot.reading.packs import spell_card
from games.tea_game.draws import by_draw
from games.tea_game.records import Record
from storage import rounds


@command("records", "The highest losing card, and the most Jokers in a day.")
def records(ctx: Context) -> Message:
    held = {record.kind: _describe(ctx, record) for record in rounds.records(ctx.db, ctx.club.id)}
    return say(
        ("🏆 ", Bold("The club's records")),
        ("Highest losing card: ", held.get("card", "none yet")),
        ("Most Jokers in a day: ", held.get("jokers", "none yet")),
        Bold("The marks to beat"),
        "Set on 4 September 2007, by the office that invented the game: the Queen of Spades lost "
        "to three Aces and a Joker, and five Jokers were drawn.",
    )


def _describe(ctx: Context, record: Record) -> Text:
    round = rounds.get(ctx.db, record.round)
    assert round is not None
    when = f"on {spell_date(day_played(round))}"
    if record.kind == "jokers":
        return f"{record.value}, {when}"
    deciding = by_draw(rounds.turned(ctx.db, round.id))[-1]
    lost = next(each for each in deciding if each.player == round.loser)
    against = joined((spell_card(each.card) for each in deciding if each is not lost), most=12)
    return (
        f"{spell_card(lost.card)}, drawn by ",
        who(lost.player),
        f" {when} (round {round.number}), against ",
        against,
    )
