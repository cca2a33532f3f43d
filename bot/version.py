"""Names this release. pyproject.toml holds its number."""

from functools import cache


@cache
def release() -> str:
    # Importing it takes longer than some commands do.
    from importlib.metadata import version

    return f"teabot {version('teabot')}"
