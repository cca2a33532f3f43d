"""The pool, the wake index, and who owns which files."""

import asyncio
import threading
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from storage import notes, timers
from storage.errors import Owned
from storage.folder import Server, with_journals
from storage.ownership import Ownership, Share
from storage.pool import MOST_AT_WORK, MOST_OPENING, Pool
from storage.wake_index import AT_ONCE, FILE_NAME, WakeIndex

SERVERS = [Server("discord", str(n << 22)) for n in range(12)]


def count_up(db):
    notes.put(db, "count", str(count := int(notes.get(db, "count") or 0) + 1))
    return count


async def test_many_servers_share_a_few_connections_and_lose_nothing(tmp_path):
    pool, open_files = Pool(tmp_path, limit=3), []

    def work(db):
        open_files.append(pool.open_files)
        return count_up(db)

    counts = await asyncio.gather(*(pool.run(server, work) for server in SERVERS * 5))
    await pool.close()
    assert counts == [count for count in range(1, 6) for _ in SERVERS]
    assert max(open_files) == 3 and pool.open_files == 0


async def test_a_file_in_use_is_never_closed_and_holds_up_no_other(tmp_path):
    pool, release = Pool(tmp_path, limit=2), threading.Event()
    slow = asyncio.create_task(pool.run(SERVERS[0], lambda db: release.wait(30) and count_up(db)))
    assert [await pool.run(server, count_up) for server in SERVERS[1:5]] == [1] * 4
    release.set()
    assert await slow == 1
    await pool.close()


async def test_work_whose_caller_is_cancelled_still_has_its_file_to_itself(tmp_path):
    pool, begun, release, order = Pool(tmp_path), threading.Event(), threading.Event(), []

    def slow(db):
        begun.set()
        release.wait(30)
        order.append("slow")

    first = asyncio.create_task(pool.run(SERVERS[0], slow))
    await asyncio.to_thread(begun.wait, 30)
    first.cancel()
    second = asyncio.create_task(pool.run(SERVERS[0], lambda db: order.append("next")))
    await pool.run(SERVERS[1], count_up)
    release.set()
    await second
    assert order == ["slow", "next"]
    await pool.close()


async def test_a_long_read_holds_up_no_write_and_sees_one_moment(tmp_path):
    pool, reading, release = Pool(tmp_path), asyncio.Event(), threading.Event()
    loop = asyncio.get_running_loop()
    await pool.run(SERVERS[0], count_up)

    def read(db):
        loop.call_soon_threadsafe(reading.set)
        release.wait(30)
        return notes.get(db, "count")

    study = asyncio.create_task(pool.long_read(SERVERS[0], read))
    await reading.wait()
    assert await pool.run(SERVERS[0], count_up) == 2
    release.set()
    assert await study == "1"
    await pool.close()


@pytest.mark.parametrize("loss", ["deleted", "corrupt"])
async def test_the_wake_index_is_rebuilt_from_the_files(tmp_path, loss):
    pool, (busy, idle, broken) = Pool(tmp_path), SERVERS[:3]
    await pool.run(busy, lambda db: timers.put(db, timers.Timer("close", 1, 500.0)))
    await pool.run(idle, count_up)
    await pool.close()
    broken.path(tmp_path).write_bytes(b"not a database" * 100)
    WakeIndex(tmp_path).close()
    for path in with_journals(tmp_path / FILE_NAME):
        path.unlink(missing_ok=True)
    if loss == "corrupt":
        (tmp_path / FILE_NAME).write_bytes(b"not a database" * 100)

    index = WakeIndex(tmp_path)
    assert index.due(busy) is None
    assert index.meet(SERVERS[:3]) == {busy: 500.0, idle: inf, broken: AT_ONCE}
    assert index.due(busy) == 500.0
    index.close()


async def test_a_crash_before_the_servers_commit_costs_only_a_spare_wake_up(tmp_path):
    pool, index, server = Pool(tmp_path), WakeIndex(tmp_path), SERVERS[0]
    await pool.run(server, count_up)
    index.no_later_than(server, 500.0)
    index.meet([server])
    index.close()

    index = WakeIndex(tmp_path)
    assert index.due(server) <= 500.0
    await pool.run(server, lambda db: index.settle(server, db, 0))
    assert index.due(server) == inf
    index.close()
    await pool.close()


@pytest.mark.parametrize(
    ("second", "refused"),
    [
        (Share("discord", 1, 2), False),
        (Share("discord", 3, 4), False),
        (Share("slack"), False),
        (Share("discord", 0, 2), True),
        (Share("discord", 2, 4), True),
        (Share("discord", 1, 3), True),
        (Share("discord"), True),
    ],
)
def test_two_processes_cannot_own_the_same_file(tmp_path, second, refused):
    with Ownership(tmp_path, [Share("discord", 0, 2)]):
        try:
            with Ownership(tmp_path, [second]):
                assert not refused
        except Owned as owned:
            assert refused and "another teabot" in str(owned)
    with Ownership(tmp_path, [second]):
        pass


shares = st.integers(1, 12).flatmap(
    lambda count: st.builds(Share, st.just("discord"), st.integers(0, count - 1), st.just(count))
)


@given(shares, shares)
def test_shares_overlap_exactly_when_some_server_falls_to_both(one, other):
    servers = [Server("discord", str(n << 22)) for n in range(one.shards * other.shards)]
    assert one.overlaps(other) == any(one.has(each) and other.has(each) for each in servers)


async def test_only_so_many_files_are_at_work_at_once(tmp_path):
    pool, batch, at_work, seen = Pool(tmp_path), threading.Barrier(MOST_AT_WORK), set(), []
    servers = [Server("slack", f"T{n}") for n in range(3 * MOST_AT_WORK)]

    def work(db):
        at_work.add(db)
        batch.wait(10)
        seen.append(len(at_work))
        at_work.remove(db)

    for server in servers:
        await pool.run(server, id)
    await asyncio.gather(*(pool.run(server, work) for server in servers))
    await pool.close()
    assert max(seen) == MOST_AT_WORK


async def test_a_crowd_waits_in_line_to_open_its_files_and_all_get_their_turn(tmp_path):
    pool = Pool(tmp_path, limit=2 * MOST_OPENING)
    servers = [Server("slack", f"T{n}") for n in range(4 * MOST_OPENING)]
    crowd = asyncio.gather(*(pool.run(server, lambda db: 1) for server in servers))
    await asyncio.sleep(0)
    opening = pool.open_files
    served = sum(await crowd)
    await pool.close()
    assert (opening, served) == (MOST_OPENING, len(servers))
