"""What the bot does, by feature. Importing this fills the tables of commands, presses and timers.

In each feature, `actions` declares the presses, timers and motions, `views` turns facts into
messages, and the other modules are handlers: they load, call a rule, and save.
"""

from importlib import import_module

FEATURES = {
    "votes": ("voting",),
    "rounds": (
        "joining",
        "orders",
        "closing",
        "trip",
        "whiteboard",
        "practice",
        "schedule",
        "kitchen",
    ),
    "chores": ("handlers", "drawing"),
    "fund": ("money", "kitty", "biscuits", "duties", "leftovers"),
    "governance": ("players", "proposals", "forfeits", "annulling", "clubs", "settings"),
    "people": ("me", "away", "erasing"),
    "reports": ("today", "history", "stats"),
    "tables": ("commands", "lobby", "play", "daily", "lesson"),
    "help": ("handlers",),
}

for _feature, _handlers in FEATURES.items():
    for _module in _handlers:
        import_module(f"{__name__}.{_feature}.{_module}")
