"""The docs say what the code does."""

import re
import shutil
import subprocess
from importlib import import_module
from pathlib import Path

import pytest
from prometheus_client import REGISTRY

from bot.hosting.settings import names, read_env
from bot.slack.manifest import OPTIONAL_SCOPES, SCOPES
from games.tea_game.shuffle import shuffled
from scripts import reference

ROOT = Path(__file__).parents[1]


def text(name):
    return (ROOT / name).read_text("utf-8")


def test_the_command_reference_is_the_command_table():
    assert text("docs/commands.md") == reference.page(), "run python -m scripts.reference"


def test_every_setting_and_scope_is_described():
    assert sorted(re.findall(r"(?m)^#?(\w+)=", text(".env.example"))) == sorted(names())
    assert read_env(ROOT / ".env.example") == {}
    assert [
        each for each in SCOPES | OPTIONAL_SCOPES if f"`{each}`" not in text("docs/commands.md")
    ] == []


def test_the_python_page_offers_real_names_and_its_example_prints_what_it_says(capsys):
    page = text("docs/python.md")
    offered = re.findall(r"(?m)^- `([\w.]+)`: (.*)", page)
    assert len(offered) > 10
    for module, listed in offered:
        assert set(re.findall(r"`(\w+)`", listed)) <= set(vars(import_module(module)))
    example, printed = re.findall(r"(?s)```\w+\n(.*?)```", page)
    exec(example, {})
    assert capsys.readouterr().out == printed


async def test_the_forms_on_the_typing_page_are_understood(console):
    page = text("docs/playing.md")
    commands = {
        "A wait": "party", "A schedule": "settings schedule", "Hours": "settings hours",
        "A zone": "settings zone", "Holidays": "settings holidays", "An amount": "fund pay",
        "A period": "stats me", "Time away": "me away",
    }  # fmt: skip
    await console.play(ann="2C", bo="9C")
    for kind, command in commands.items():
        for form in re.findall("`(.*?)`", re.search(rf"\| {kind} \|.*", page)[0]):
            before = refusals()
            said = await console.say("ann", f"{command} {form}")
            assert refusals() == before, (form, said)


def refusals():
    return REGISTRY.get_sample_value(
        "teabot_requests_total", {"platform": "console", "outcome": "refused"}
    )


def test_every_link_leads_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for picture in re.findall(r'src="(.*?)"', text(page)):
            assert (page.parent / picture).exists(), (page.name, picture)
        prose = re.sub(r"(?s)```.*?```", "", text(page))
        for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", text(target).lower().replace("'", ""))
                assert anchor.replace("-", " ") in headings, (page.name, anchor)


@pytest.mark.skipif(not shutil.which("sha256sum"), reason="the recipe needs bash and sha256sum")
def test_the_shell_recipe_gives_the_same_fan():
    recipe = re.search(r"(?s)```bash\n(secret=(\S+).*?)```", text("docs/fair-play.md"))
    printed = subprocess.check_output(["bash", "-c", recipe[1]], text=True)
    assert printed.split()[1::2] == shuffled(recipe[2], 0)


def test_the_manual_is_short():
    long = ("tea-game.md", "queens-tea-party.md", "its-tea-time.md", "commands.md")
    pages = [ROOT / "README.md", *(e for e in ROOT.glob("docs/*.md") if e.name not in long)]
    assert sum(len(text(page).split()) for page in pages) < 10_000


async def test_each_path_of_buttons_on_the_clubs_page_leads_somewhere(console):
    await console.play(ann="2C", bo="9C")
    paths = re.findall(r"(?:Club|Chores|Kitty)(?: → [^*|]+)+", text("docs/club.md"))
    assert len(paths) > 6
    for path in paths:
        *pages, last = path.strip().split(" → ")
        await console.say("ann", "")
        for label in pages:
            await console.press("ann", label, on=console.reply)
        assert last in console.reply.controls, path
