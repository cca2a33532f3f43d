from bot.framework.actions import Action, Key, MotionKind, TimerKind

# A vote's id, and yes or no.
VOTE = Action[int, str]("vote")
UNVOTE = Action[int, str]("unvote")
WITHDRAW = Action[int]("withdraw")
PLAYERS_PAGE = Action[int]("players")
OVERDUE = Action[int]("overdue")

LAPSE = TimerKind("vote")
BALLOT = Key("vote")

ADMIT = MotionKind("admit", "majority")
PROMOTE = MotionKind("promote", "majority")
RULE = MotionKind("rule", "everyone")
REPEAL = MotionKind("repeal", "everyone")
SWITCH = MotionKind("switch", "everyone")
PACK = MotionKind("pack", "everyone")
FORFEIT = MotionKind("forfeit", "forfeit")
ANNUL = MotionKind("annul", "majority")

# A vote's value, or its reason, where the bot supplies it.
OBJECTION = "objection"
OVERDUE_BISCUITS = "overdue biscuits"
