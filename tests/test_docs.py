"""The docs say what the code does."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from bot.config import NAMES, read_env
from bot.slack.manifest import SCOPES
from games.tea_game.shuffle import shuffled
from scripts import reference

ROOT = Path(__file__).parents[1]


def text(name):
    return (ROOT / name).read_text("utf-8")


def test_the_command_reference_is_the_command_table():
    assert text("docs/commands.md") == reference.page(), "run scripts/reference.py"


def test_every_setting_and_scope_is_described():
    assert sorted(re.findall(r"(?m)^#?(\w+)=", text(".env.example"))) == sorted(NAMES)
    assert read_env(ROOT / ".env.example") == {}
    assert [scope for scope in SCOPES if f"`{scope}`" not in text("docs/slack.md")] == []


def test_every_link_leads_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text(page)):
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
