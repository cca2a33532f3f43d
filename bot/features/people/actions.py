from bot.framework.actions import Action

# A setting, and its value.
SET_MINE = Action[str, str]("me")
AWAY_PAGE = Action[int]("away")
# Whose time away, which change to it, and the ordinal of one day to put in its place, or 0.
UNDO_AWAY = Action[str, int, int]("unaway")
ERASE = Action[str]("erase")
