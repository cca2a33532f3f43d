"""A practice round: the real rules, against house colleagues, with nothing written down."""

from collections import Counter
from functools import partial

from bot.chat.message import Message
from bot.features.rounds.actions import PRACTICE, TEA
from bot.features.rounds.views import account
from bot.features.rounds.views.report import RoundReport
from bot.framework.context import Context
from bot.framework.gate import Gate
from bot.framework.registry import press
from bot.language.wording import HOUSE, HOUSE_NAMES
from games.tea_game.draws import JokerDay
from games.tea_game.fan import Fan
from games.tea_game.play import Occasion, play
from games.tea_game.shuffle import new_secret, shuffled
from games.tea_game.whiteboard import Whiteboard
from storage.clubs import Club
from storage.rounds import Round


@press(PRACTICE)
@Gate(TEA)
def practice(ctx: Context, club: Club) -> Message:
    rules = club.rules
    fan, secret = Fan(rules.pack.size, []), new_secret(rules.pack, ctx.rng)
    for player in (ctx.user, *(HOUSE + name for name in HOUSE_NAMES[:3])):
        fan.join(player, fan.pick(None, ctx.rng))
    board, when = Whiteboard(rules, {}), Occasion(0, ctx.now, ctx.day_in(club))
    played = play(fan, rules.pack, partial(shuffled, secret), board, JokerDay(Counter()), when)
    round = Round(0, club.id, *ctx.place, True, ctx.user, ctx.now, ctx.now, secret)
    round.loser, round.decided_by = played.loser, played.decided_by
    return account.practice(RoundReport(round, fan.entrants, played.turned))
