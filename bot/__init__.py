"""Everything that talks."""

# It makes release 1's names importable.
import storage  # noqa: F401
