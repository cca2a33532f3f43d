"""Plays a written dialogue, and checks each answer."""


async def talk(office, script):
    """Each line is a deed, and after each ` -> ` some words of its reply.

    A deed is seconds to wait, `name: words`, `name: [Label]`, `name: [Menu] Choice`, or
    `name: {action}` for a button that is no longer on show. Words after `all: ` are instead in a
    shared message that the deed posted or changed, and words after `not ` are absent.
    """
    for line in filter(None, map(str.strip, script.splitlines())):
        deed, *expected = line.split(" -> ")
        before = {(each.id, each.text) for each in office.shared()}
        reply = await _do(office, *deed.split(": ", 1))
        news = "\n".join(
            each.text for each in office.shared() if (each.id, each.text) not in before
        )
        for words in expected:
            wanted, words = not words.startswith("not "), words.removeprefix("not ")
            said = news if words.startswith("all: ") else reply
            assert (words.removeprefix("all: ") in said) == wanted, f"{line}\ngot: {said}"


async def _do(office, name, said=None):
    if said is None:
        return await office.wait(float(name)) or ""
    if said.startswith("["):
        label, _, choice = said[1:].partition("]")
        return await office.press(name, label, choice.strip() or None)
    if said.startswith("{"):
        return await office.force(name, said[1:-1])
    return await office.say(name, said)
