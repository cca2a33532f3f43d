"""Ordinary lines that a lenient reader gets wrong, typed on Tuesday 2 March 2027.

The right values are model-labelled.
"""

import re

import pytest

from bot.chat.controls import seal
from bot.language import _, words_in

# A line changes nothing, and its form opens with these values.
TO_THE_FORM = {
    "en": {
        "fund spend 2 pints of milk": {"amount": "", "note": "2 pints of milk"},
        "fund spend milk on 1 March": {"amount": "", "note": "milk on 1 March"},
        "fund spend 3 milk": {"amount": "3", "note": "milk"},
        "fund spend milk 2L 1.65": {"amount": "1.65", "note": "milk 2L"},
        "fund spend biscuits (£2.50)": {"amount": "£2.50", "note": "biscuits"},
        "fund spend 2 pounds 50 milk": {"amount": ""},
        "fund spend £1.20 each for milk": {"amount": ""},
        "fund spend milk 2.27 litres": {"amount": "", "note": "milk 2.27 litres"},
        "fund spend milk on 12.02": {"amount": ""},
        "fund spend bo paid £3 for milk": {"amount": "£3"},
        "chore draw lunch me @bo @cy": {"crew": ["bo", "cy"]},
        "chore crew dishes ann bo": {"name": "dishes ann bo"},
        "forfeit @bo biscuits for a week": {"own": "biscuits for a week"},
        "me away until 9999-12-31": {},
        "fund spend": {"amount": "", "note": ""},
        "fund pay 2 quid fifty": {"amount": ""},
        "fund pay a fiver": {"amount": ""},
        "fund pay 5 to bo": {},
        "fund pay £5 to zed": {"amount": "£5"},
        "fund pay £5 for bo": {"amount": "£5"},
        "fund pay 5 to @bo": {},
        "biscuits bought £3 don't collect": {"amount": "£3"},
        "me away from 15 March": {"first": "2027-03-15", "last": ""},
        "me away on holiday until 15 March": {"first": "2027-03-02", "last": "2027-03-14"},
        "me away sick today": {"first": "2027-03-02", "last": "2027-03-02"},
        "me away all of August": {},
        "me days M W F": {},
        "settings schedule every morning at 10": {"schedule": "every morning at 10"},
        "settings hours 18:00-10:00": {},
        "settings holidays England and Wales": {"holidays": "England and Wales"},
        "chore crew post except @bo": {"name": "post except", "crew": []},
        "chore crew post monday @bo": {"name": "post monday"},
        "forfeit @bo make tea for the team": {"player": "bo", "own": "make tea for the team"},
        "forfeit @bo @cy sing": {"player": "bo"},
    },
    "de": {
        "fund spend 1,5 l Milch": {"amount": ""},
        "fund spend 2 Packungen Kekse je 1,99": {"amount": ""},
        "fund spend Kekse je 1,99": {"amount": ""},
        "fund spend 0,75 l Milch": {"amount": ""},
        "fund spend Milch vom 01.03.": {"amount": ""},
        "fund spend 3,50 Franken": {},
        "fund pay 2 Euro fünfzig": {"amount": ""},
        "fund pay 5 € an Zed": {"amount": "5 €"},
        "me away ab 15. März": {"first": "2027-03-15", "last": ""},
        "me away am Morgen": {"last": ""},
        "me away übermorgen": {},
        "settings schedule jeden Morgen um 9": {"schedule": "jeden Morgen um 9"},
        "settings schedule freitags 15 Uhr 30": {"schedule": "freitags 15 Uhr 30"},
    },
    "es": {
        "fund spend 1.50 litros de leche": {"amount": ""},
        "fund pay 2 mil": {"amount": ""},
        "fund pay 2 euros con cincuenta": {"amount": ""},
        "fund spend 2 litros de leche": {"amount": ""},
        "me away desde el 15 de marzo": {"first": "2027-03-15", "last": ""},
        "me away por la mañana": {"last": ""},
        "me away la mañana": {"last": ""},
    },
    "fr": {
        "fund spend lait 1,50 L": {"amount": ""},
        "fund pay 2 euros cinquante": {"amount": ""},
        "fund spend 2 litres de lait": {"amount": ""},
        "me away dès le 15 mars": {"first": "2027-03-15", "last": ""},
        "me away à partir du 15 mars": {"first": "2027-03-15", "last": ""},
    },
    "pt-BR": {
        "fund spend 2 pacotes a 3,50 cada": {"amount": ""},
        "me away desde 15 de março": {"first": "2027-03-15", "last": ""},
        "me away até dia 12": {},
        "fund spend 2,50 kg açúcar": {"amount": ""},
        "settings hours das 9h às 18h": {},
    },
}
# A line changes nothing, and this is among its buttons.
ASKED = {
    "en": {
        "me away 1 March to 10 March": "Tue 2 Mar 2027 to Wed 10 Mar 2027",
        "me away on 1 February": "Tue 1 Feb 2028",
        "me away 3 June until 10 June": "Thu 3 Jun 2027 to Thu 10 Jun 2027",
        "settings holidays UK": "Scotland",
        "settings holidays Australia": "Victoria",
        "settings holidays Canada": "Ontario",
        "settings holidays Switzerland": "Zürich",
        "settings zone London time": "Europe/London",
        "settings zone MG": "Indian/Antananarivo",
        "chore draw bins except @bo": "bins",
        "chore crew bins add @cy": "bins",
        "draw in ten minutes": "Just join",
        "draw bins": "bins",
        "draw at 11": "Just join",
        "draw 2 teas and a coffee": "That's my drink",
        "draw without @bo": "Just join",
        "draw tea but not @bo": "Just join",
        "stats the other day": "Stats",
    },
    "de": {
        "settings holidays BY": "Bayern, Deutschland",
        "settings schedule freitags 15 Uhr 10": "15:10",
        "settings schedule 10,15 Uhr": "10:15",
        "draw Kaffee mit 2 Zucker": "That's my drink",
        "draw in zehn Minuten": "Just join",
        "draw um 11 Uhr": "Just join",
        "draw ohne @bo": "Just join",
    },
    "es": {
        "settings schedule laborables a las 11 y 20": "11:20",
        "draw a las 11": "Just join",
        "draw sin @bo": "Just join",
    },
    "fr": {"draw dans dix minutes": "Just join", "draw sans @bo": "Just join"},
    "pt-BR": {
        "settings holidays MG": "Minas Gerais, Brasil",
        "settings zone Salvador": "America/Bahia",
        "settings zone horário de Brasília": "America/Sao_Paulo",
        "draw sem @bo": "Just join",
    },
}
# A line is read, and this is in what is stored.
READ = {
    "en": {
        "fund spend £2.50 - biscuits": "'amount': 250",
        "fund spend hobnobs 2.51": "'amount': 251",
        "me away 28th to 3rd April": "[['2027-03-28', '2027-04-03']]",
        "settings holidays 27th to 3rd January": "['2027-12-27', '2028-01-03']",
        "settings holidays 4 May until 7 May": "['2027-05-04', '2027-05-07']",
        "settings zone München": "Europe/Berlin",
        "settings holidays NRW": "DE-NW",
        "settings holidays NO": "'holidays': 'NO'",
        "settings schedule mon-thu 10:30": "'days': [0, 1, 2, 3], 'times': [630]",
        "settings schedule 11:00": "'days': [0, 1, 2, 3], 'times': [660]",
        "forfeit @bo make tea for the team for peeking": "'value': 'make tea for the team'",
        "draw 5m 7 green tea with @bo": "'position': 7",
    },
    "de": {
        "fund pay 10,- €": "'amount': 1000",
        "me away bis 19. März": "[['2027-03-02', '2027-03-19']]",
        "me away 15.-19.4.": "['2027-04-15', '2027-04-19']",
        "me away am 12.5.": "['2027-05-12', '2027-05-12']",
        "settings zone MEZ": "Europe/Berlin",
        "settings holidays HH": "DE-HH",
    },
    "es": {
        "fund pay 50 céntimos": "'amount': 50,",
        "me away hasta el 19 de marzo": "[['2027-03-02', '2027-03-19']]",
    },
    "fr": {
        "fund pay 50 centimes": "'amount': 50,",
        "me away lundi prochain": "[['2027-03-08', '2027-03-08']]",
        "me away jusqu'au 19 mars": "[['2027-03-02', '2027-03-19']]",
        "chore crew vaisselle @ann et @bo": "'name': 'vaisselle'",
        "draw dans 5 minutes": "'drink': None",
    },
    "pt-BR": {
        "me days 2ª a 5ª": "[0, 1, 2, 3]",
        "settings schedule 2ª e 4ª às 10h": "'days': [0, 2], 'times': [600]",
        "fund pay 50 centavos": "'amount': 50,",
        "me away até 19 de março": "[['2027-03-02', '2027-03-19']]",
    },
}
PERIODS = {
    "en": "last 30 days",
    "de": "dieses Jahr",
    "es": "este año",
    "fr": "le mois dernier",
    "pt-BR": "este ano",
}


@pytest.fixture(params=TO_THE_FORM)
async def language(request, console):
    await console.play(ann="QH", bo="2C", cy="9C")
    await console.wait(120)
    currency = {"en": "GBP", "pt-BR": "BRL"}.get(request.param, "EUR")
    for line in (
        "chore crew bins @ann",
        f"set currency {currency}",
        f"set language {request.param}",
    ):
        await console.say("ann", line)
    return request.param


async def unchanged_by(console, line):
    before, said = console.dump(), await console.say("ann", line)
    assert console.dump() == before, (line, said)
    for quoted in re.findall("“(.*?)…?”", said):
        assert set(quoted.casefold().split()) <= set(line.casefold().split()), (line, said)


async def test_a_line_that_could_be_misread_is_offered_as_its_form(console, language):
    for line, values in TO_THE_FORM[language].items():
        await unchanged_by(console, line)
        form = await console.open_form("ann", list(console.reply.controls)[-1], console.reply)
        assert {name: form.values[name] for name in values} == values, line


async def test_a_line_with_likely_meanings_offers_them(console, language):
    for line, meaning in ASKED[language].items():
        await unchanged_by(console, line)
        assert words_in(language.replace("-", "_"), _(meaning)) in console.reply.controls, line


async def test_a_line_whose_words_each_have_one_meaning_is_read(console, language):
    for line, stored in READ[language].items():
        before, said = str(console.export()).count(stored), await console.say("ann", line)
        assert str(console.export()).count(stored) > before, (line, said)
    assert "📊" in await console.say("ann", f"stats me {PERIODS[language]}")


async def test_a_town_is_not_offered_a_country_that_is_spelt_like_it(console):
    assert "Poland" not in await console.say("ann", "settings zone Portland")


async def test_the_one_left_out_is_not_invited_by_the_answer(office):
    await office.say("ann", "draw without @bo")
    await office.press("ann", "Just join")
    assert office.club["other_rounds"][0]["invited"] == []


async def test_money_dates_and_crews_are_said_back_and_can_be_undone(office):
    await office.play(ann="QH", bo="2C", cy="9C")
    await office.say("ann", "chore crew bins @ann @bo")

    def state():
        club = office.club
        away = [each["away"] for each in office.export()["people"] if each["away"]]
        return club["fund"], club["debts"], club["chores"], away

    for line, said in {
        "fund pay 5": "ann paid in £5.00",
        "fund spend 1.50 milk": "“milk”: ann spent £1.50",
        "fund whip 2": "whip-round of £2.00",
        "biscuits bought 3": "biscuits for £3.00",
        "me away next week": "Mon 8 Mar 2027 to Sun 14 Mar 2027",
        "chore crew bins @ann @bo @cy": "“bins”: ann, bo, cy",
        "chore crew post @cy": "“post”: cy",
        "chore schedule bins friday 9:30": "Fri 09:30",
        "chore leave bins": "“bins”: bo",
    }.items():
        before = state()
        assert said in await office.say("ann", line) and state() != before
        said_back = office.reply
        await office.press("bo", "Undo", on=said_back)
        assert state() != before, "only its author undoes it"
        await office.press("ann", "Undo", on=said_back)
        assert state() == before, line


async def test_a_refund_is_said_back_as_a_purchase_and_one_press_puts_it_right(office):
    await office.play(ann="2C", bo="9C")
    await office.say("ann", "fund whip 1")
    assert "bo spent £4.00" in await office.say("bo", "fund spend £4 refund for the sour milk")
    said_back = office.reply
    await office.press("bo", "It was a refund")
    assert (office.club["fund"], office.club["balances"]) == (400, {"fund:common": 400})
    id = seal(office.server, "refund:2")
    assert "undone already" in await office.press_id("bo", said_back, id)


async def test_erasing_someone_leaves_them_in_no_undo(console):
    await console.say("ann", "chore crew bins @ann @zoë")
    await console.say("ann", "chore crew bins @ann")
    await console.press("ann", "Take them off")
    said_back = console.reply
    await console.say("zoë", "me erase")
    await console.press("zoë", "Erase my data")
    assert "nothing to undo" in await console.press("ann", "Undo", on=said_back)
    assert "zoë" not in str(console.dump())
