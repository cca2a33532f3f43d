"""What the bot counts, for Prometheus."""

from functools import cache

from prometheus_client import Counter, Gauge, Histogram

REQUESTS = Counter("teabot_requests", "Commands, presses and reactions", ["platform", "outcome"])
REQUEST_SECONDS = Histogram(
    "teabot_request_seconds",
    "From a request to its reply, commit included",
    buckets=(0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3),
)
SENDS = Counter("teabot_sends", "Posts, edits and deletions", ["platform", "outcome"])
GIVEN_UP = Counter(
    "teabot_given_up", "Messages, edits and pictures that were given up", ["platform", "what"]
)
TIMERS = Counter("teabot_timers", "Timers fired", ["kind"])
OPEN_FILES = Gauge("teabot_open_files", "Server files that are open")
UNUSABLE_FILES = Gauge("teabot_unusable_files", "Server files that cannot be read or written")
OLDEST_UNSENT = Gauge("teabot_oldest_unsent_seconds", "How long a post or edit has been waiting")
CONNECTED = Gauge("teabot_connected", "Whether a platform is connected", ["platform"])


@cache
def tally(counter: Counter, *labels: str) -> Counter:
    """Looking labels up afresh costs several times the counting."""
    return counter.labels(*labels)
