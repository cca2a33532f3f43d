"""Whatever a platform answers, the harm is bounded. benchmarks/any_answer.py runs many more."""

import asyncio
import tempfile
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.support.any_answer import CALLS, MESSAGES, Fault, mornings, survive
from tests.support.remote import on_both


@on_both
async def test_with_no_fault_each_message_is_posted_once(platform, tmp_path):
    assert await survive(platform, tmp_path, [], {3: 0}) == dict.fromkeys(MESSAGES, 1)


@pytest.mark.parametrize(
    ("platform", "edit", "answer", "after_its_effect"),
    [
        ("slack", False, ("late",), True),
        ("slack", False, ("proxy-after",), True),
        ("slack", True, ("edit_window_closed",), False),
        ("discord", False, ("drop",), True),
        ("discord", False, ("proxy",), True),
        ("discord", True, (400, 50035), False),
    ],
)
async def test_the_worst_answers_for_ever(platform, edit, answer, after_its_effect, tmp_path):
    """Few random mornings are this bad."""
    fault = Fault(CALLS[platform][edit], answer, after_its_effect, True, 0)
    assert (await survive(platform, tmp_path, [fault], {8: 200}))[
        "round" if edit else "result"
    ] == 2


@on_both
@settings(max_examples=12, phases=[Phase.generate])
@given(data=st.data())
def test_no_answer_posts_thrice_pings_twice_loops_or_loses_a_result_unseen(platform, data):
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(survive(platform, Path(folder), *data.draw(mornings(platform))))
