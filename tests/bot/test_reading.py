"""What people type, and what it is taken to mean."""

from contextlib import suppress
from datetime import date, timedelta

import holidays
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import bot.features  # noqa: F401
from bot.framework.parsing import parse
from bot.language import formats
from bot.language.currencies import spell_money, usual_currency
from bot.reading import calendar, dates
from bot.reading.durations import read_duration, seconds_in
from bot.reading.holidays import read_region, spell_region
from bot.reading.money import read_amount, read_currency, read_locale, split_off_amount
from bot.reading.packs import read_pack, spell_pack
from bot.reading.zones import read_zone, spell_zone, zones_like
from games.refusal import Ambiguous, BadInput
from games.tea_game.cards import Pack
from games.tea_game.week import Hours, Schedule, Stretch

TUESDAY = date(2027, 3, 2)


@pytest.mark.parametrize(
    ("typed", "currency", "locale", "minor"),
    [
        *((typed, "GBP", None, 350) for typed in (
            "3.5", "3,50", "£3.50", "3.50 GBP", "gbp 3.50", "£ 3,5", "３．５０", "*£3.50*", "3.50!",
            "“3.50”", "350p", "3.50 quid", "٣٫٥٠",
        )),
        ("50p", "GBP", None, 50),
        (".5", "GBP", None, 50),
        ("1,234.50", "GBP", None, 123450),
        ("1.234,50 €", "EUR", None, 123450),
        ("1 234,50", "EUR", None, 123450),
        ("1'234.50", "CHF", None, 123450),
        ("1,00,000", "INR", None, 10000000),
        ("1,234", "GBP", "en_GB", 123400),
        ("1.234", "EUR", "de_DE", 123400),
        ("1,234", "KWD", "de_DE", 1234),
        ("1.234", "KWD", None, 1234),
        ("$3", "USD", None, 300),
        ("¥500", "JPY", None, 500),
        ("20,-", "NOK", None, 2000),
    ],
)  # fmt: skip
def test_an_amount_is_read_however_it_is_typed(typed, currency, locale, minor):
    assert read_amount(typed, usual_currency(currency), locale) == minor


@pytest.mark.parametrize(
    ("typed", "currency", "cause"),
    [
        ("0", "GBP", "is zero"),
        ("£0.00", "GBP", "is zero"),
        ("-5", "GBP", "is negative"),
        ("£−5", "GBP", "is negative"),
        ("nan", "GBP", "not a number"),
        ("inf", "GBP", "not a number"),
        ("1e9", "GBP", "not a number"),
        ("3.505", "GBP", "too many decimals"),
        ("3.5p", "GBP", "too many decimals"),
        ("500.5", "JPY", "too many decimals"),
        ("€3", "GBP", "another currency"),
        ("3 USD", "GBP", "another currency"),
        ("50p", "EUR", "another currency"),
        ("1,2,3", "GBP", "odd places"),
        ("3 50", "GBP", "odd places"),
        ("9" * 900, "GBP", "too large"),
        ("1,234", "GBP", "mean 1234 or 1.234"),
    ],
)
def test_an_amount_is_refused_by_name(typed, currency, cause):
    with pytest.raises((BadInput, Ambiguous), match=cause):
        read_amount(typed, usual_currency(currency))


@given(
    st.integers(1, 10**9),
    st.sampled_from(["GBP", "EUR", "USD", "JPY", "KWD", "CHF", "INR", "SEK"]).map(usual_currency),
    st.sampled_from(["en_GB", "en_US", "de_DE", "fr_FR", "de_CH", "ja_JP", "en_IN", "sv_SE"]),
)
def test_an_amount_that_the_bot_writes_reads_back(minor, currency, locale):
    assert read_amount(spell_money(minor, currency, locale), currency, locale) == minor


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("90s", 90),
        ("5 Minutes", 300),
        ("1,5m", 90),
        ("1m 30s", 90),
        ("2:30", 150),
        ("5", 300),
        ("45", 45),
    ],
)
def test_a_wait_is_read(typed, seconds):
    assert read_duration(typed, "The wait", 30, 900) == seconds


@pytest.mark.parametrize("typed", ["5s", "16m", "-1m", "soon", "0", ""])
def test_a_bad_wait_says_what_is_accepted(typed):
    with pytest.raises(BadInput, match="from 30 seconds to 15 minutes"):
        read_duration(typed, "The wait", 30, 900)


def test_a_bare_number_that_fits_either_unit_is_asked_about():
    with pytest.raises(Ambiguous, match="30s or 30m"):
        read_duration("30", "The timer", 10, 86400)


@given(st.integers(1, 10**6))
def test_a_duration_that_the_bot_writes_reads_back(seconds):
    assert seconds_in(formats.duration(seconds)) == seconds


@pytest.mark.parametrize(
    ("read", "typed", "meant"),
    [
        (read_zone, "europe/london", "Europe/London"),
        (read_zone, "New York", "America/New_York"),
        (read_zone, "UTC+2", "Etc/GMT-2"),
        (read_currency, "eur", "EUR"),
        (read_locale, "de-de", "de_DE"),
        (calendar.read_days, "Fri to Mon", (0, 4, 5, 6)),
        (calendar.read_schedule, "weekdays 10:30 and 15:00", Schedule((0, 1, 2, 3, 4), (630, 900))),
        (calendar.read_schedule, "Tue, Thu at 3pm", Schedule((1, 3), (900,))),
        (calendar.read_hours, "mon–thu 8.30-5", Hours((0, 1, 2, 3), 510, 1020)),
        (read_pack, "No Jokers", Pack(jokers=0)),
        (read_pack, "from Queen, 4 decks and 8 jokers", Pack(12, 4, 8)),
        (lambda text: dates.read_date(text, TUESDAY), "on Friday", date(2027, 3, 5)),
        (lambda text: dates.read_date(text, TUESDAY), "June 3rd", date(2027, 6, 3)),
        (lambda text: dates.read_date(text, TUESDAY), "25/4", date(2027, 4, 25)),
    ],
)
def test_a_setting_is_read(read, typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize(
    ("read", "typed", "cause"),
    [
        (read_zone, "Europe/Lundon", "Did you mean Europe/London"),
        (read_zone, "../../etc/passwd", "don't know the time zone"),
        (read_currency, "doubloons", "isn't a currency"),
        (calendar.read_schedule, "weekdays 3:00", "03:00 or 15:00"),
        (calendar.read_schedule, "weekdays 25:00", "isn't a time"),
        (calendar.read_schedule, "mon 10:00 tue 11:00", "same times"),
        (calendar.read_hours, "17:00-9:00", "a later end"),
        (read_pack, "from king", "Queen"),
        (read_pack, "5 decks", "1 to 4"),
        (lambda text: dates.read_date(text, TUESDAY), "3/6", "either way round"),
        (lambda text: dates.read_date(text, TUESDAY), "30 Feb", "can't read"),
    ],
)
def test_a_bad_setting_names_the_cause(read, typed, cause):
    with pytest.raises((BadInput, Ambiguous), match=cause):
        read(typed)


days = st.sets(st.integers(0, 6), min_size=1).map(lambda each: tuple(sorted(each)))


@given(days, st.sets(st.integers(0, 1439), min_size=2, max_size=12).map(sorted))
def test_a_schedule_and_hours_that_the_bot_writes_read_back(days, times):
    schedule, hours = Schedule(days, tuple(times)), Hours(days, times[0], times[-1])
    assert calendar.read_schedule(calendar.spell_schedule(schedule)) == schedule
    assert calendar.read_hours(calendar.spell_hours(hours)) == hours


ahead = st.dates(date(2027, 3, 3), date(2029, 3, 1))
stretches = st.tuples(ahead, ahead).map(lambda ends: Stretch(*sorted(ends)))


@given(st.lists(stretches, min_size=1, max_size=4))
def test_days_that_the_bot_writes_read_back(written):
    assert dates.read_stretches(", ".join(map(dates.spell_stretch, written)), TUESDAY) == written
    assert dates.read_date(formats.day(written[0].last), TUESDAY) == written[0].last


def test_every_zone_that_the_bot_writes_reads_back():
    # These are read as people mean them, so no club can newly come to have them.
    for zone in set(zones_like("")) - {"EST", "MST", "GMT", "GMT+0", "GMT-0"}:
        assert spell_zone(read_zone(spell_zone(zone))) == spell_zone(zone)


VALID = [
    (calendar.read_schedule, "weekdays 10:30 and 15:00"),
    (calendar.read_schedule, "Tue Thu at 3pm"),
    (calendar.read_hours, "mon-fri 9:00-17:00"),
    (calendar.read_days, "mon to thu"),
    (read_zone, "New York"),
    (read_zone, "UTC+2"),
    (read_locale, "de DE"),
    (read_pack, "from 7 2 decks 4 jokers"),
    (lambda text: read_duration(text, "", 30, 900), "1m 30s"),
    (lambda text: read_amount(text, usual_currency("GBP")), "£3.50"),
    (lambda text: dates.read_absence(text, TUESDAY), "until 3 June"),
    (lambda text: dates.read_absence(text, TUESDAY), "from 3 June to 10 June"),
    (lambda text: dates.read_period(text, TUESDAY), "last week"),
]
strays = st.integers(0, 99).map(str) | st.sampled_from(["banana", "maybe", "x", "soon", "½", "茶"])


@pytest.mark.parametrize(("read", "valid"), VALID)
@given(stray=strays, place=st.integers(0, 6))
def test_a_stray_number_or_word_never_gives_another_value(read, valid, stray, place):
    meant, words = read(valid), valid.split()
    words.insert(place, stray)
    with suppress(BadInput, Ambiguous):
        assert read(" ".join(words)) in (meant, None)


@given(st.builds(Pack, st.integers(2, 12), st.integers(1, 4), st.integers(0, 8)))
def test_a_pack_that_the_bot_writes_reads_back(pack):
    assert read_pack(spell_pack(pack)) == pack


@given(st.text("0123456789.,:-/ £$pmhsdajoker²٣½e") | st.text())
@example("0")
@example("0.00")
def test_any_text_is_read_or_refused(text):
    def refusal_or_value(read, *args):
        with suppress(BadInput, Ambiguous):
            return read(text, *args)

    assert (amount := refusal_or_value(read_amount, usual_currency("GBP"))) is None or amount > 0
    assert refusal_or_value(read_duration, "The wait", 30, 900) in (None, *range(30, 901))
    refusal_or_value(dates.read_date, TUESDAY)
    for read in (calendar.read_schedule, calendar.read_hours, read_pack, read_locale, parse):
        refusal_or_value(read)


@pytest.mark.parametrize(
    ("typed", "command", "options"),
    [
        ("", "", {}),
        ("  *DRAW*. ", "draw", {}),
        ("ｄｒａｗ", "draw", {}),
        ("/tea today", "exemptions", {}),
        ("draw 7 in 5 minutes", "draw", {"position": "7", "wait": "5 minutes"}),
        ("draw wait=90s coffee", "draw", {"wait": "90s", "drink": "coffee"}),
        ("draw <@U1|Bo B> and <@U2>", "draw", {"invite": "<@U1|Bo B> <@U2>"}),
        (
            "biscuits bought £3.20 from the fund",
            "biscuits bought",
            {"amount": "£3.20", "source": "fund"},
        ),
        ("settings Time Zone New York", "settings", {"name": "Time Zone", "value": "New York"}),
        (
            "race quick 3 rounds house 2",
            "race",
            {"quick": "quick", "rounds": "3 rounds", "house": "2"},
        ),
    ],
)
def test_a_command_line_is_sorted_into_its_options(typed, command, options):
    assert parse(typed) == (command, options)


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("drwa", "/tea draw"),
        ("fund pya 5", "/tea fund pay"),
        ("club", "/tea club annul"),
        ("x" * 1001, "up to 1000"),
    ],
)
def test_an_unknown_command_suggests_the_nearest(typed, hint):
    with pytest.raises(BadInput, match=hint):
        parse(typed)


DAY_FORMS = (
    "{d} {month}", "{d}th {month}", "{month} {d}", "the {d}th of {month}", "{mon} {d}th", "{iso}",
    "{d}.{m}.", "{d}.{m}.{y}", "{weekday} {d} {mon}", "{weekday}, {month} {d}, {y}",
)  # fmt: skip
soon = st.dates(date(2027, 3, 3), date(2027, 8, 31))


def written(form, day):
    parts = {"d": day.day, "m": day.month, "y": day.year, "iso": day}
    return form.format(month=f"{day:%B}", mon=f"{day:%b}", weekday=f"{day:%A}", **parts)


@given(st.tuples(soon, soon).map(sorted), *[st.sampled_from(DAY_FORMS)] * 2)
def test_days_written_in_any_way_read_back(ends, one_way, another):
    first, last = written(one_way, ends[0]), written(another, ends[1])
    assert dates.read_date(first, TUESDAY) == ends[0]
    for text in (f"{first} to {last}", f"from {first} through {last}", f"{first} – {last}"):
        assert dates.read_absence(text, TUESDAY).stretches == [Stretch(*ends)]


@given(soon, st.sampled_from(DAY_FORMS), st.sampled_from(["from", "until", "after", "not", "to"]))
def test_a_word_that_changes_a_date_changes_the_result_or_is_asked_about(day, form, word):
    with suppress(BadInput, Ambiguous):
        meant = dates.read_absence(f"{word} {written(form, day)}", TUESDAY).stretches
        assert meant == [Stretch(TUESDAY, day - timedelta(word == "until"))]
        assert word in ("until", "to")


TIME_FORMS = (
    "{h:02}:{m:02}",
    "{h:02}.{m:02}",
    "{h:02}h{m:02}",
    "{h12}:{m:02}{half}",
    "{h:02}{m:02}",
)


@given(st.integers(0, 1439), st.sampled_from(TIME_FORMS))
def test_a_time_written_in_any_way_reads_back(minute, form):
    h, m = divmod(minute, 60)
    text = form.format(h=h, m=m, h12=(h - 1) % 12 + 1, half="pm" if h > 11 else "am")
    assert calendar.read_time(text) == minute


LINES = {
    "en": ("GBP", ["£{a}.{b}", "{a}.{b}", "{a}.{b} GBP", "{n}p", "£ {a},{b}"], "milk"),
    "de": ("EUR", ["{a},{b} €", "{a},{b}", "{a}€{b}", "EUR {a},{b}", "{n} Cent"], "frische Milch"),
    "es": ("EUR", ["{a},{b} euros", "{a},{b}€", "{n} céntimos"], "leche de avena"),
    "fr": ("EUR", ["{a},{b} €", "{a}.{b}", "{n} centimes"], "du lait"),
    "pt_BR": ("BRL", ["R$ {a},{b}", "{a},{b} reais", "{n} centavos"], "leite"),
}
CHANGES = {
    "en": "2 each fifty half thousand x2 weekly",
    "de": "3 je fünfzig tausend pro",
    "es": "4 mil cincuenta medio",
    "fr": "5 chacun cinquante mille",
    "pt_BR": "6 cada cinquenta mil",
}


@given(st.data(), st.sampled_from(sorted(LINES)), st.integers(1, 99999))
def test_a_purchase_reads_back_until_a_word_changes_its_amount(data, language, minor):
    code, forms, note = LINES[language]
    money, form = usual_currency(code), data.draw(st.sampled_from(forms))
    parts = [form.format(a=minor // 100, b=f"{minor % 100:02}", n=minor), note]
    parts = data.draw(st.permutations(parts))
    line = split_off_amount(" ".join(parts), money, None, language)
    assert (line.is_sure, read_amount(line.amount, money), line.note) == (True, minor, note)

    word = data.draw(st.sampled_from(CHANGES[language].split()))
    parts.insert(data.draw(st.integers(0, 2)), word)
    assert not split_off_amount(" ".join(parts), money, None, language).is_sure


def test_every_region_reads_back_and_has_a_name():
    for country, parts in holidays.list_supported_countries(include_aliases=False).items():
        for code in (f"{country}-{each}" for each in parts if each.isalnum() and len(each) < 3):
            assert read_region(code) == code and code not in spell_region(code)


@pytest.mark.parametrize(("others", "amount"), [(9, "£2.50"), (10, ""), (490, "")])
def test_a_line_of_many_numbers_is_kept_whole_and_not_searched(others, amount):
    text = f"£2.50 for {'1 ' * others}cups"
    line = split_off_amount(text, usual_currency("GBP"), None, "en")
    assert (line.amount, line.is_sure) == (amount, False) and (amount or line.note == text)
