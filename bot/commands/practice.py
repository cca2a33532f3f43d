"""A practice round: the real rules, against house colleagues, with nothing written down."""

from collections import Counter
from functools import partial

from bot.chat.message import Bold, Button, Message, say
from bot.chat.wording import HOUSE, HOUSE_NAMES, names
from bot.commands import result
from bot.framework.context import Context
from bot.framework.registry import press
from games.tea_game.draws import JokerDay
from games.tea_game.fan import Fan
from games.tea_game.play import Occasion, play
from games.tea_game.shuffle import new_secret, shuffled
from games.tea_game.whiteboard import Whiteboard
from storage.rounds import Round


@press("practice")
def practice(ctx: Context) -> Message:
    rules = ctx.club.rules
    fan, secret = Fan(rules.pack.size, []), new_secret(rules.pack, ctx.rng)
    for player in (ctx.user, *(HOUSE + name for name in HOUSE_NAMES[:3])):
        fan.join(player, fan.pick(None, ctx.rng))
    board, when = Whiteboard(rules, {}), Occasion(0, ctx.now, ctx.today)
    played = play(fan, rules.pack, partial(shuffled, secret), board, JokerDay(Counter()), when)
    round = Round(0, ctx.club.id, *ctx.place, True, ctx.user, ctx.now, ctx.now, secret)
    round.loser, round.decided_by = played.loser, played.decided_by
    story = result.Story(round, fan.entrants, played.turned)
    return say(
        (Bold("Practice round."), " Only you can see it, and nothing is recorded."),
        *result.verdict(story),
        *result.cards(story),
        *result.action_cards(story),
        ("🍪 The red Queen buys the biscuits: ", names(played.biscuits))
        if played.biscuits
        else None,
        "In a real round the loser signs the whiteboard, and is exempt next time.",
        rows=[[Button("Another practice round", "practice")]],
    )
