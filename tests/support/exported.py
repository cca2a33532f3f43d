"""A server's export, held whole."""

from collections.abc import Iterator

from storage.export import lazily


def export(db):
    return _in_full(lazily(db))


def _in_full(value):
    if isinstance(value, Iterator):
        return list(map(_in_full, value))
    return (
        {key: _in_full(each) for key, each in value.items()} if isinstance(value, dict) else value
    )
