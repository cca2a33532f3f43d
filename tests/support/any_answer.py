"""An office's morning, in which the platform gives any answer at all to any kind of call."""

import asyncio
import logging
import re
from collections import Counter
from contextlib import AsyncExitStack, contextmanager
from math import inf
from random import Random
from types import SimpleNamespace
from typing import NamedTuple

import aiohttp
import pytest
from hypothesis import strategies as st

from storage import outbox, rounds
from storage.connection import reading
from tests.support.discord_stand_in import aim_at
from tests.support.loopback import Script
from tests.support.remote import REMOTES, connected, given_up, run_for

HOUR = 3600
# From the platforms' lists of errors, and last of all one that neither has.
SLACK_ERRORS = """
    access_denied accesslimited account_inactive already_reacted as_user_not_supported
    block_mismatch blocked_file_type cannot_reply_to_message cant_delete_file cant_delete_message
    cant_update_message channel_not_found deprecated_endpoint edit_window_closed ekm_access_denied
    enterprise_is_restricted external_channel_migrating fatal_error file_deleted file_is_deleted
    file_not_found file_share_limit_reached file_upload_size_restricted file_uploads_disabled
    internal_error invalid_arguments invalid_auth invalid_blocks invalid_blocks_format is_archived
    is_inactive message_limit_exceeded message_not_found method_not_supported_for_channel_type
    missing_scope msg_blocks_too_long msg_too_long no_permission not_authed not_in_channel
    org_login_required posting_to_channel_denied rate_limited ratelimited request_timeout
    restricted_action restricted_action_non_threadable_channel restricted_action_read_only_channel
    restricted_action_thread_locked restricted_action_thread_only_channel service_unavailable
    slack_connect_file_upload_sharing_blocked storage_limit_reached team_access_not_granted
    team_added_to_org thread_not_found token_expired token_revoked two_factor_setup_required
    update_failed user_not_found tea_spilt
""".split()  # noqa: SIM905
DISCORD_ERRORS = [
    (401, 0), (404, 10003), (404, 10007), (404, 10008), (404, 10015), (429, 0), (429, 20028),
    (429, 30046), (413, 40005), (403, 50001), (403, 50013), (400, 50024), (401, 50027),
    (400, 50035), (400, 50083), (400, 160004), (403, 160005), (400, 160006), (400, 160007),
    (400, 200000), (400, 200001), (500, 0), (502, 0), (503, 0), (504, 0), (418, 987654),
]  # fmt: skip
# Each is the arguments of a stand-in's `fail`. With the second list, the call has had its effect.
ANSWERS = {
    "slack": (
        [(each,) for each in (*SLACK_ERRORS, 400, 404, 429, 500, 502, 503, "drop")],
        [(f"{each}-after",) for each in ("internal_error", "fatal_error", "tea_spilt", "drop")]
        + [("proxy-after",), ("late",)],
    ),
    "discord": (
        [*DISCORD_ERRORS, ("drop",)],
        [(500,), (502,), (504,), ("drop",), ("late",), ("proxy",)],
    ),
}
# Posts and edits matter most, so they are drawn most.
CALLS = {
    "slack": [
        *["chat.postMessage", "chat.update"] * 4, "chat.delete", "chat.postEphemeral",
        "response_url", "reactions.add", "conversations.join", "users.info", "upload",
        "files.getUploadURLExternal", "files.completeUploadExternal", "files.delete",
        "auth.test",
    ],
    "discord": [*["post", "edit"] * 4, "delete", "react", "thread", "guilds/members", "guilds",
                "webhook"],
}  # fmt: skip
# Who, where, what they type or press, and the seconds that then pass.
MORNING = [
    (1, 1, "draw <@{nine}>", 2),
    (2, 1, "draw", 2),
    (3, 1, "draw", 2),
    (4, 2, "fund pay 5", 5),
    (4, 3, "party 1d", 2),
    (5, 3, "sit:1", 2),
    (4, 3, "start:1", 107),
    (None, 1, "sign", 30),
    (None, 1, "ready:1", 70),
    (2, 1, "erase:{two}", 200),
]
# Words that only one message has when it is posted.
MESSAGES = {
    "round": "wants tea",
    "payment": "paid in",
    "lobby": "The lobby closes",
    "board": "Choose two",
    "result": "makes the tea,",
    "ready": "thanks to",
}


class Fault(NamedTuple):
    call: str
    answer: tuple
    after_its_effect: bool
    for_ever: bool
    # The step of the morning at which it starts.
    step: int


def mornings(platform):
    """The arguments of `survive`: faults, and by step how long each restart takes."""
    steps = st.integers(0, len(MORNING) - 1)
    faults = st.booleans().flatmap(
        lambda after: st.builds(
            Fault,
            st.sampled_from(CALLS[platform]),
            st.sampled_from(ANSWERS[platform][after]),
            st.just(after),
            st.booleans(),
            steps,
        )
    )
    restarts = st.dictionaries(steps, st.sampled_from([0, 20, 200]), max_size=3)
    return st.tuples(st.lists(faults, min_size=1, max_size=2), restarts)


async def survive(platform, folder, faults, restarts):
    """Returns how many of each message were posted, if all was well."""
    async with REMOTES[platform]() as remote, AsyncExitStack() as life:
        with _hurried(remote), _log() as logged:
            before, bot = given_up(platform), None
            if platform == "slack":
                # It has yet to join the other two.
                remote.api.channels[remote.channel(1)].member = True

            async def restart(outage):
                await life.aclose()
                # A start has its own tests, so it meets no fault.
                script, remote.api.script = remote.api.script, Script()
                at = bot.clock.now() + outage if bot else 0
                started = await life.enter_async_context(
                    connected(remote, folder, at, pictures=True, rng=Random(at))
                )
                remote.api.script = script
                return started

            bot = await restart(0)
            for step, (*deed, seconds) in enumerate(MORNING):
                for fault in (each for each in faults if each.step == step):
                    _start(remote, fault)
                await _do(remote, folder, *deed)
                await run_for(bot, seconds / 2)
                bot = await restart(restarts[step]) if step in restarts else bot
                await run_for(bot, seconds / 2)

            await run_for(bot, 8 * HOUR)
            calls, waiting = len(remote.api.calls), len(_read(remote, folder, outbox.pending))
            await run_for(bot, HOUR)
            # An hourly try can take a few calls: to join, to name people, and to start a thread.
            assert len(remote.api.calls) - calls <= 5 * waiting, "the calls have not died down"
            assert any(each.for_ever for each in faults) or not waiting

            remote.api.script.clear()
            await run_for(bot := await restart(0), HOUR)
            await life.aclose()
    assert not _read(remote, folder, outbox.pending)
    assert [logging.Formatter().format(each) for each in logged if each.exc_info] == []
    logged_keys = [each.key for each in logged if each.getMessage() == "a message was given up"]
    assert given_up(platform) - before == len(logged_keys)
    posted = {name: remote.ever_posted(words) for name, words in MESSAGES.items()}
    # After a long restart there can be a second round, with a seal of its own.
    for copy in posted.pop("round"):
        posted.setdefault(
            f"round {re.search(r'seal: ([0-9a-f]+)', copy.first_text)[1]}", []
        ).append(copy)
    for name, copies in posted.items():
        pings = Counter(person for each in copies for person in each.pinged)
        assert len(copies) <= 2 and set(pings.values()) <= {1}, (name, len(copies), pings)
    if round := _read(remote, folder, lambda db: rounds.latest_played(db, 1, inf)):
        assert (
            any(not each.deleted for each in posted["result"])
            or f"result:{round.id}" in logged_keys
        )
    return {name.partition(" ")[0]: len(copies) for name, copies in posted.items()}


def _start(remote, fault):
    after = {"after": fault.after_its_effect, "retry_after": 0.01}
    after = after if remote.server.platform == "discord" else {}
    remote.api.fail(fault.call, *fault.answer, for_ever=fault.for_ever, **after)


async def _do(remote, folder, user, channel, deed):
    """With no user, the round's loser does it."""
    if user is None:
        round = _read(remote, folder, lambda db: rounds.latest_played(db, 1, inf))
        user = next((n for n in (1, 2, 3) if round and remote.person(n) == round.loser), 1)
    deed = deed.format(nine=remote.person(9), two=remote.person(2))
    await (remote.tap if ":" in deed else remote.say)(user, channel, deed)


def _read(remote, folder, work):
    with reading(remote.server.path(folder)) as db:
        return work(db)


@contextmanager
def _hurried(remote):
    """Discord's limits run on the real clock. A shorter timeout spares the sockets' heartbeats."""
    with pytest.MonkeyPatch.context() as patch:
        aim_at(remote.api.url, patch.setattr)
        for module in ("bot.slack.api", "bot.discord.gateway"):
            patch.setattr(f"{module}.TIMEOUT", aiohttp.ClientTimeout(sock_read=2))
        for module in ("bot.discord.rate_limits", "tests.support.discord_stand_in"):
            patch.setattr(f"{module}.A_SECOND", 10_000)
        # discord.py waits between a webhook's tries.
        unslept = SimpleNamespace(**vars(asyncio) | {"sleep": lambda _: asyncio.sleep(0)})
        patch.setattr("discord.webhook.async_.asyncio", unslept)
        remote.api.late_by = 2.1
        remote.api.limits = dict.fromkeys(getattr(remote.api, "limits", ()), (10_000, 1))
        yield


@contextmanager
def _log():
    handler, records = logging.Handler(), []
    handler.emit = records.append
    logging.getLogger("teabot").addHandler(handler)
    try:
        yield records
    finally:
        logging.getLogger("teabot").removeHandler(handler)
