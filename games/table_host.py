"""Who is in charge of a table."""

from collections.abc import Sequence

# After this long, a host who has not started is taken to have vanished.
HOST_TIME = 180


def host_among(host: str, present: Sequence[str]) -> str:
    """Keeps the host while they are there, and then picks the first person who is."""
    return host if host in present or not present else present[0]


def may_run_the_lobby(player: str, host: str, seated: Sequence[str], open_for: float) -> bool:
    return player == host or (open_for >= HOST_TIME and player in seated)
