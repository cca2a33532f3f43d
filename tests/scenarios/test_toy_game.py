"""A table game is one file and one line."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
LAST, TOY = 'RacePresenter",\n', '    "tests.support.toy_game:LumpsPresenter",\n'


def test_a_third_game_needs_no_other_change_to_the_bot(tmp_path):
    """Commands are declared as the bot is imported, so the line is added to a copy of it."""
    shutil.copytree(ROOT / "bot", tmp_path / "bot")
    games = tmp_path / "bot" / "features" / "tables" / "games.py"
    games.write_text(games.read_text("utf-8").replace(LAST, LAST + TOY), "utf-8")
    ran = subprocess.run(
        [
            *(sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"),
            *("-o", f'pythonpath="{tmp_path.as_posix()}" .'),
            *("--basetemp", tmp_path / "runs", "tests/support/toy_game_scenarios.py"),
        ],
        cwd=ROOT,
        env=os.environ | {"PYTHONSAFEPATH": "1"},
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0 and "11 passed" in ran.stdout, ran.stdout + ran.stderr
