"""Counting statements needs no clock, so the goals are held here too."""

from benchmarks.statements import trace


async def test_a_join_and_its_edit_stay_within_their_statements(tmp_path):
    join, typed, edit = (len(each.statements) for each in await trace(tmp_path))
    assert (0 < join <= 10, 0 < typed <= 10, 0 < edit <= 20) == (True, True, True)
