"""Release 1's labels, which scripts still press by though others are shown."""

from bot.chat.message import Control

# By the verb of the action that each stood for.
_BY_VERB = {"fair": ("details",)}


def of(control: Control) -> tuple[str, ...]:
    return _BY_VERB.get(control.action.partition(":")[0], ())
