"""Whatever a platform answers, the harm is bounded. benchmarks/faults.py runs many more."""

import asyncio
import tempfile
from pathlib import Path

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.support.any_answer import MESSAGES, mornings, survive
from tests.support.remote import on_both


@on_both
async def test_with_no_fault_each_message_is_posted_once(platform, tmp_path):
    assert await survive(platform, tmp_path, [], {3: 0}) == dict.fromkeys(MESSAGES, 1)


@on_both
@settings(max_examples=20, phases=[Phase.generate])
@given(data=st.data())
def test_no_answer_posts_thrice_pings_twice_loops_or_loses_a_result_unseen(platform, data):
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(survive(platform, Path(folder), *data.draw(mornings(platform))))
