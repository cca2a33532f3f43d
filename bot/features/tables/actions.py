from bot.framework.actions import Action, Key, TimerKind

# The game that the daily game is of.
PARTY = "party"

GAMES_PAGE = Action[()]("games")
RACE = Action[()]("race")
DAILY = Action[()]("daily")
# How many steps of a lesson are done.
LEARN = Action[int]("learn")
LEARN_RACE = Action[int]("learn-race")
# The rest take a table's id first.
SHARE_DAILY = Action[int]("share-daily")
# And a page.
REVIEW = Action[int, int]("review")
SIT = Action[int]("sit")
UNSIT = Action[int]("unsit")
STAND = Action[int]("stand")
ADD_HOUSE = Action[int]("house")
OPTION = Action[int, str]("option")
START = Action[int]("start")
START_WITH_HOUSE = Action[int]("start-house")
END = Action[int]("end")
AGAIN = Action[int]("again")
HOW = Action[int]("how")
MORE = Action[int]("seat")
MOVE = Action[int, str]("move")
# The second number only keeps apart the ids of a panel's menus.
CHOOSE = Action[int, int, str]("choose")

LOBBY_EXPIRES = TimerKind("lobby")
TICK = TimerKind("table")
# Its subject is the day's ordinal.
DAY_ENDS = TimerKind("daily")
TABLE = Key("table")
# By the day's ordinal, and a channel.
DAYS_BOARD = Key("daily")

DROP_HOUSE = "house=fewer"
# Followed by the checksum of a player.
REMOVE = "remove="
