"""Plays the story through the real adapters, and photographs likenesses of Slack and Discord."""

import asyncio
import base64
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from functools import partialmethod
from pathlib import Path
from types import SimpleNamespace

from playwright.async_api import BrowserType, Page, async_playwright
from simcord.results import ResponseMessage

from bot.pictures import scenes, worker
from bot.pictures.drawing import ICON
from scripts.gallery_parts import story
from tests.support.discord_office import DiscordOffice
from tests.support.office import SeenForm
from tests.support.slack_office import SlackOffice

HERE, WIDTH = Path(__file__).parent, 390
DOCS = HERE.parents[1] / "docs" / "pictures"
BACKGROUNDS = {"light": "#fff", "dark": "#1a1d21"}
# simcord's preview is dark only. Inverting all but its pictures gives a rough light theme.
# Its page refuses a style sheet of ours.
SET_THEME = """light => document.querySelectorAll("html, img").forEach(
    each => each.style.filter = light ? "invert(1) hue-rotate(180deg)" : "")"""


def data_url(png):
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"


def now_in(office):
    return datetime.fromtimestamp(office.clock.now(), UTC)


def as_rendered(blocks, now):
    """The likeness has no dates, and shows verbatim text raw, which Slack only leaves unlinked."""

    def date(found):
        at = datetime.fromtimestamp(int(found[1]), UTC)
        day = f"{at:%b} {at.day}, {at.year}"
        pretty = {0: "today", 1: "tomorrow"}.get((at.date() - now.date()).days, day)
        time, time_secs = (f"{at:{each}}".lstrip("0") for each in ("%I:%M %p", "%I:%M:%S %p"))
        return found[2].format(
            date_short=day, date_short_pretty=pretty, time=time, time_secs=time_secs
        )

    text = json.dumps(blocks).replace('"verbatim": true', '"verbatim": false')
    text = re.sub(r"<!date\^(\d+)\^([^|]*)\|[^>]*>", date, text)
    # Or the likeness takes the :04: of a time for an emoji.
    return json.loads(re.sub(r'(?<=\d):(?=\d\d[^"\d])', "\N{RATIO}", text))


def as_a_message(form):
    """The likeness has no modal, so a form is its title and its inputs."""
    title = {"type": "header", "text": form.raw["title"]}
    return SimpleNamespace(raw=SimpleNamespace(blocks=[title, *form.raw["blocks"]]), picture=None)


async def shots(office):
    for part in (
        story.tea,
        story.tables,
        story.later,
        story.at_home,
        story.kitty,
        story.rota,
        story.in_german,
    ):
        async for shot in part(office):
            yield shot


async def slack(folder, data):
    messages, names, pictures = [], [], {}
    async with SlackOffice(data, pictures=True) as office:
        for name in story.DRINKS:
            office.slack.users[office.id(name)] |= {"profile": {"display_name": name.title()}}
        async for name, seen in shots(office):
            if isinstance(seen, SeenForm):
                seen = as_a_message(seen)
            blocks = [
                {
                    "type": "image",
                    "image_url": data_url(seen.picture[0]),
                    "alt_text": each["alt_text"],
                }
                if each["type"] == "image"
                else each
                for each in as_rendered(seen.raw.blocks, now_in(office))
            ]
            users = [{"id": id, "name": name.title()} for id, name in office._names.items()]
            time = now_in(office).isoformat()
            pictures[name] = seen.picture and seen.picture[0]
            for theme in BACKGROUNDS:
                messages.append({"blocks": blocks, "users": users, "theme": theme, "time": time})
                names.append((name, theme))
    asked = json.dumps({"messages": messages, "logo": data_url(ICON.read_bytes())})
    pages = json.loads(subprocess.check_output(["node", HERE / "slack.js"], input=asked.encode()))
    style = (HERE / "node_modules/slack-blocks-to-jsx/dist/style.css").read_text()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch()
        page = await browser.new_page(
            viewport={"width": WIDTH, "height": 100}, device_scale_factor=2
        )
        # The likeness asks the web for fonts and emoji. This machine's own will do.
        await page.route("http*://**", lambda route: route.abort())
        for (name, theme), html in zip(names, pages, strict=True):
            body = f"margin:0;padding:10px;font-family:sans-serif;background:{BACKGROUNDS[theme]}"
            await page.set_content(f'<style>{style}</style><body style="{body}">{html}</body>')
            await page.screenshot(path=folder / f"slack-{theme}-{name}.png", full_page=True)
    return pictures


async def discord(folder, data):
    screenshot, light = Page.screenshot, []

    async def themed(page, **options):
        await page.evaluate(SET_THEME, bool(light))
        return await screenshot(page, **options)

    Page.screenshot = themed
    async with DiscordOffice(data, pictures=True) as office:
        async for name, seen in shots(office):
            if isinstance(seen, SeenForm):
                room, viewer, target = office.room("tea"), office.member(seen.user), seen.raw
            else:
                room, viewer = (
                    office.handle_of(seen.raw.channel_id),
                    office.member(seen.to or "ann"),
                )
                target = ResponseMessage(office.env, seen.raw)
            async with office.env.preview(
                room, viewers=[viewer], width=WIDTH, height=1400, presentation_time=now_in(office)
            ) as preview:
                for theme in BACKGROUNDS:
                    light[:] = [True] * (theme == "light")
                    path = folder / f"discord-{theme}-{name}.png"
                    await preview.screenshot(path, target=target, allow_incomplete=True)


async def main(folder, *, docs):
    folder.mkdir(exist_ok=True)
    browser = os.environ.get("CHROMIUM") or shutil.which("chromium")
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=browser)
    if docs:
        ICON.write_bytes(worker.png_of(scenes.icon(), 512))
    with tempfile.TemporaryDirectory() as data:
        pictures = await slack(folder, Path(data, "slack"))
        await discord(folder, Path(data, "discord"))
    if docs:
        DOCS.mkdir(exist_ok=True)
        for name in ("round", "result", "kitty-owing", "chore", "party-turn", "party"):
            shutil.copy(folder / f"slack-light-{name}.png", DOCS / f"{name}.png")
        for name in ("how-tea", "how-party", "how-race"):
            (DOCS / f"{name}.png").write_bytes(pictures[name])
    print(f"Wrote {len(list(folder.glob('*.png')))} pictures to {folder}.")


if __name__ == "__main__":
    named = [each for each in sys.argv[1:] if each != "--docs"]
    asyncio.run(main(Path(*named or ["gallery"]), docs="--docs" in sys.argv))
