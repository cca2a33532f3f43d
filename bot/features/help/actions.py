from bot.framework.actions import Action

RULES_PAGE = Action[int]("rules")
PRIVACY = Action[()]("privacy")
# Which game's.
POST_PICTURE = Action[str]("picture")
