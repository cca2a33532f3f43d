from bot.framework.actions import Action, TimerKind

# A chore's id, and the checksum of its name, since an id can be used again.
OFF_THE_CREW = Action[int, int]("uncrew")
REMOVE = Action[int, int]("unchore")
CHORES_PAGE = Action[int]("chores")
# A round's id.
CANT_TODAY = Action[int]("cant")

SCHEDULE = TimerKind("chore")
