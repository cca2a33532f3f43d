"""Names in any script and of any length, in words and in pictures."""

import re

from hypothesis import given
from hypothesis import strategies as st

from bot.chat.direction import isolate

NOURA, DAVID = "نورة", "דוד"


def outside_isolates(text):
    return re.sub("\u2068[^\u2068\u2069]*\u2069", "", text)


async def test_right_to_left_names_and_orders_stay_in_their_places(office):
    await office.say(DAVID, "drink شاي أخضر")
    await office.play(**{NOURA: "2C", DAVID: "9C", "ann": "KC"})
    await office.say("ann", "history 1")
    for seen in (office.saying("makes the tea"), office.reply):
        assert NOURA in seen.text and DAVID in seen.text and "شاي أخضر" in seen.text
        assert not re.search("[\u0590-\u06ff]", outside_isolates(seen.text))


@given(st.text("ab 1,:×♣شيא\n"))
def test_isolating_adds_only_marks_and_leaves_no_such_letter_outside(text):
    assert re.sub("[\u2068\u2069]", "", isolate(text)) == text
    assert not re.search("[شيא]", outside := outside_isolates(isolate(text)))
    assert re.findall("[ab]", outside) == re.findall("[ab]", text)
