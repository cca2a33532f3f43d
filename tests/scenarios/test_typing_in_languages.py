"""Reading languages' names, and days, times and amounts in each language."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.fund.views.book import money
from bot.language import formats, words_in
from bot.language.catalogues import LANGUAGES
from bot.language.currencies import usual_currency
from bot.reading import calendar, dates
from bot.reading.durations import seconds_in
from bot.reading.languages import read_in, read_language
from bot.reading.money import read_amount
from games.tea_game.week import Hours, Schedule, Stretch
from storage.clubs import Club

OTHERS = LANGUAGES[1:]
TUESDAY = date(2027, 3, 2)


@pytest.mark.parametrize("typed", ["de", "DE", "German", "deutsch", "de-AT", "allemand"])
def test_a_language_is_read_by_code_or_name(typed):
    assert read_language(typed) == "de"
    assert {read_language(each) for each in ("pt-BR", "portugues", "Portuguese")} == {"pt_BR"}


@pytest.mark.parametrize(
    ("language", "typed", "first", "last"),
    [
        ("de", "nächste Woche", "03-08", "03-14"),
        ("de", "vom 3. bis 10. Juni", "06-03", "06-10"),
        ("de", "am Freitag", "03-05", "03-05"),
        ("de", "tomorrow", "03-03", "03-03"),
        ("fr", "demain", "03-03", "03-03"),
        ("fr", "du 1er juin au 10 juin", "06-01", "06-10"),
        ("fr", "la semaine prochaine", "03-08", "03-14"),
        ("es", "mañana", "03-03", "03-03"),
        ("es", "hasta el 3 de junio", "03-02", "06-03"),
        ("pt_BR", "amanhã", "03-03", "03-03"),
        ("pt_BR", "de amanhã até 10 de março", "03-03", "03-10"),
        ("pt_BR", "na sexta-feira", "03-05", "03-05"),
        ("pt_BR", "semana que vem", "03-08", "03-14"),
    ],
)
def test_days_are_read_in_the_clubs_language_and_in_english(language, typed, first, last):
    (stretch,) = read_in(
        [language], lambda text: dates.read_absence(text, TUESDAY), typed
    ).stretches
    assert [str(day)[5:] for day in stretch] == [first, last]


ahead = st.dates(date(2027, 3, 3), date(2029, 3, 1))


@pytest.mark.parametrize("language", OTHERS)
@settings(max_examples=60)
@given(
    ends=st.tuples(ahead, ahead).map(sorted),
    days=st.sets(st.integers(0, 6), min_size=1).map(sorted).map(tuple),
    times=st.sets(st.integers(0, 1439), min_size=2, max_size=4).map(sorted),
    number=st.integers(1, 10**7),
    currency=st.sampled_from(["GBP", "EUR", "USD", "JPY", "BRL", "CHF"]),
)
def test_it_reads_what_it_writes(language, ends, days, times, number, currency):
    def again(read, written):
        return read_in([language], read, words_in(language, written))

    stretch, schedule, hours = Stretch(*ends), Schedule(days, tuple(times)), Hours(days, *times[:2])
    assert again(
        lambda text: dates.read_stretches(text, TUESDAY), dates.spell_stretch(stretch)
    ) == [stretch]
    assert again(calendar.read_schedule, calendar.spell_schedule(schedule)) == schedule
    assert again(calendar.read_hours, calendar.spell_hours(hours)) == hours
    assert again(seconds_in, formats.duration(number)) == number
    club = Club(0, None, 0, "UTC", currency=currency, decimals=usual_currency(currency).decimals)
    assert (
        again(lambda text: read_amount(text, club.money, language), money(club, number)) == number
    )
