from bot.framework.actions import Action, FormAction, Key, MotionKind, TimerKind
from bot.framework.gate import part
from bot.language import _

TEA = part("tea", _("The tea"))
# A chore's rounds are played here too.
CHORES = part("chores", _("Chores"))

LONGEST_DRINK = 200

SET_USUAL = FormAction[()]("usual", _("Set my usual"))
ENTER_ORDERS = FormAction[()]("their-usual", _("Enter an order"))
ENTER_DEALERS = FormAction[()]("dealers", _("Enter today's dealer"))
BOARD_PAGE = Action[int]("board")

DRAW = Action[()]("draw")
DRAW_ANYWAY = Action[()]("draw-anyway")
PRACTICE = Action[()]("practice")
# Each takes a round's id. With 0, it is the round that the person would mean by the command.
JOIN = Action[int]("join")
LEAVE = Action[int]("leave")
VOLUNTEER = Action[int]("volunteer")
REVEAL = Action[int]("reveal")
CUP = Action[int, str]("cup")
STALEMATE = Action[int]("stalemate")
SIGN = Action[int]("sign")
FAIR = Action[int]("fair")

# These always name their round. A drink from the menu goes by its checksum.
MORE = Action[int]("more")
ORDER = Action[int, int]("order")
ORDER_ELSE = FormAction[int]("order-else", _("Something else"))
JUST_ONCE = Action[int]("once")
READY = Action[int]("ready")
THANK = Action[int]("thank")
NUDGE = Action[int]("nudge")
ADD_CUP = Action[int]("late-cup")
OFFER = Action[int]("offer")
# Whose offer, and yes or no.
ANSWER_OFFER = Action[int, str, str]("offered")

CLOSE = TimerKind("close")
# A result's buttons change as time passes.
TRIP_GOES_ON = TimerKind("trip")
UNSIGNED = TimerKind("unsigned")
UNREMIND = TimerKind("unremind")
SCHEDULE = TimerKind("schedule")

LIVE = Key("round")
RESULT = Key("result")
CALL = Key("call")
# In the result's thread.
ABOUT_THE_TRIP = Key("trip")
REMINDER = Key("unsigned")

ADMIT = MotionKind("admit", "majority")
# Its value, where a player has objected to the guest.
OBJECTION = "objection"
