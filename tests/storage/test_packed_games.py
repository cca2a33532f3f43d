"""An ended game is kept whole, in little room."""

from storage import tables
from tests.support.table_play import play_daily

DAY = 86400


async def test_a_packed_game_exports_and_reads_as_it_did(office):
    await office.say("ann", "drink tea")
    await office.wait(61)
    endings = [(await play_daily(office, name))[-1] for name in ("bo", "cy")]
    await office.say("di", "party daily")
    before = office.export()["games"]
    await office.wait(3600)
    await office.say("ann", "drink chai")
    await office.wait(61)
    assert [each.game for each in office.read(tables.SNAPSHOTS.all)] == [3]
    assert office.export()["games"] == before and len(before[1]["moves"]) > 20
    assert await office.say("cy", "party daily") == endings[1]


async def test_a_finished_daily_game_keeps_under_1500_bytes(console):
    def used(db):
        pragmas = ("page_count", "freelist_count", "page_size")
        pages, free, size = (db.execute(f"PRAGMA {each}").fetchone()[0] for each in pragmas)
        return (pages - free) * size

    sizes = []
    for _ in range(4):
        for name in ("bo", "cy", "di"):
            await play_daily(console, name)
        await console.wait(DAY)
        sizes.append(console.read(used))
    assert (sizes[-1] - sizes[0]) / 9 < 1500
