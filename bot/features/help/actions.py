from bot.framework.actions import Action

RULES_PAGE = Action[int]("rules")
PRIVACY = Action[()]("privacy")
