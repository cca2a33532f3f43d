from bot.framework.actions import Action, TimerKind

# A setting, and its value.
SET_MINE = Action[str, str]("me")
BOARD_PAGE = Action[int]("board")
ERASE = Action[str]("erase")

UNINSTALLED = TimerKind("uninstalled")
