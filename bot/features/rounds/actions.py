from bot.framework.actions import Action, Key, TimerKind

DRAW = Action[()]("draw")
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

CLOSE = TimerKind("close")
UNSIGNED = TimerKind("unsigned")
UNREMIND = TimerKind("unremind")
SCHEDULE = TimerKind("schedule")

LIVE = Key("round")
RESULT = Key("result")
CALL = Key("call")
REMINDER = Key("unsigned")
