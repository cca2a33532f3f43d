"""What the bot does, by feature. Importing this fills the tables of commands, presses and timers.

In each feature, `actions` declares the presses, timers and motions, `views` turns facts into
messages, and the other modules are handlers: they load, call a rule, and save.
"""

from importlib import import_module

# From the lowest layer up, which is the order in which they hear a signal, and add to the home.
FEATURES = {
    "votes": ("voting", "pages", "reminding"),
    "rounds": (
        "joining", "orders", "closing", "trip", "whiteboard", "practice", "schedule", "kitchen",
        "at_home",
    ),
    "tables": (
        *("commands", "lobby", "leaving", "play", "lessons", "at_home"),
        *("daily", "daily_results", "streaks"),
    ),
    "fund": (
        "panel", "paying_in", "settling", "claims", "entries", "purchases", "corrections",
        "whip_round", "treasurer", "counting", "reminding", "statements", "biscuits", "duties",
        "leftovers", "membership",
    ),
    "chores": ("pages", "arranging", "crews", "scheduling", "by_hand", "afterwards", "removing"),
    "governance": (
        "players", "proposals", "forfeits", "annulling", "clubs", "settings", "settings_forms",
        "holidays", "leaving", "founding",
    ),
    "help": ("handlers",),
    "people": ("me", "away", "erasing"),
    "reports": ("today", "history", "stats"),
}  # fmt: skip

for _feature, _handlers in FEATURES.items():
    for _module in _handlers:
        import_module(f"{__name__}.{_feature}.{_module}")
import_module(f"{__name__}.home")
