"""What rounds tell the features above them."""

from bot.chat.message import Message
from bot.framework.context import Context
from bot.framework.signals import Signal
from games.tea_game.play import Result
from storage.rounds import Round

# It is sent before the result is shown.
ROUND_PLAYED = Signal[[Context, Round, Result], None]()
ROUND_PUT_BACK = Signal[[Context, Round], None]()


# Asks for a chore's result as this person's own panel, or with None as everyone sees it.
CHORE_RESULT = Signal[[Context, Round, str | None], Message]()
