"""Control ids. An id is an action and a checksum that ties it to its server.

The checksum catches strays and garbling. It is no signature: every press is also checked against
who pressed it.
"""

from zlib import crc32

from games.refusal import BadInput
from storage.folder import Server

# Discord allows an id of 100 characters, and the checksum takes nine.
LONGEST_ACTION = 91
# Well above the numbers that Discord gives to components that have none.
LEAST_MARK = 2**29


def unknown_control() -> BadInput:
    return BadInput("I don't recognise that button. Nothing has changed.")


def seal(server: Server, action: str) -> str:
    return f"{action}~{crc32(f'{server} {action}'.encode(errors='replace')):08x}"


def unseal(server: Server, control: str) -> str:
    action = control.rpartition("~")[0]
    if len(control) > 100 or seal(server, action) != control:
        raise unknown_control()
    return action


def mark_of(nonce: str) -> int:
    """A number that a post's controls carry, by which a press names the message of its copy."""
    return LEAST_MARK + crc32(nonce.encode()) % LEAST_MARK
