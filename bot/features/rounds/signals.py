"""What rounds tell the features above them."""

from bot.framework.context import Context
from bot.framework.signals import Signal
from games.tea_game.play import Result
from storage.rounds import Round

# It is sent before the result is shown.
ROUND_PLAYED = Signal[[Context, Round, Result], None]()
ROUND_PUT_BACK = Signal[[Context, Round], None]()
