"""Putting a finished message into its reader's language."""

from functools import partial

from msgspec.structs import replace

from bot.chat.forms import Input
from bot.chat.message import Control, Group, Item, Menu, Message
from bot.language import spans_in, words_in
from bot.language.catalogues import ENGLISH


def translated(message: Message, language: str | None) -> Message:
    if not language or language == ENGLISH or message.language:
        return message
    spans, words = partial(spans_in, language), partial(words_in, language)
    english: dict[str, str] = {}

    def label(original: str) -> str:
        english[said := words(original)] = str(original)
        return said

    def control(old: Control) -> Control:
        if isinstance(old, Menu):
            old = replace(old, choices=tuple((label(text), value) for text, value in old.choices))
        return replace(old, label=label(old.label))

    def asked(old: Input) -> Input:
        choices = tuple((label(text), value) for text, value in old.choices)
        return replace(old, label=words(old.label), hint=words(old.hint), choices=choices)

    def item(old: Item) -> Item:
        who = words(old.who) if isinstance(old.who, str) else old.who
        tags = tuple((style, words(text)) for style, text in old.tags)
        return replace(old, who=who, mark=words(old.mark), tags=tags, note=words(old.note))

    if picture := message.picture:
        groups = (Group(words(each.label), tuple(map(item, each.items))) for each in picture.groups)
        picture = replace(picture, alt=spans(picture.alt), groups=tuple(groups))
    if question := message.question:
        question = replace(
            question, title=words(question.title), inputs=tuple(map(asked, question.inputs))
        )
    return replace(
        message,
        headline=spans(message.headline),
        lines=tuple(map(spans, message.lines)),
        small=tuple(map(spans, message.small)),
        rows=tuple(tuple(map(control, row)) for row in message.rows),
        title=words(message.title),
        picture=picture,
        question=question,
        language=language,
        english=english,
    )
