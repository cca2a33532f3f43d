"""Workspaces that have installed the app, in a file that only its owner can read."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from secrets import token_urlsafe
from typing import Any

from cachetools import TTLCache
from slack_sdk.oauth.installation_store import Installation
from slack_sdk.oauth.installation_store.async_installation_store import AsyncInstallationStore
from slack_sdk.oauth.state_store.async_state_store import AsyncOAuthStateStore

from bot.slack.api import Workspace
from storage.connection import DURABLE
from storage.errors import diagnosed, refuse_if_empty
from storage.folder import INSTALLATIONS, create

_TABLE = (
    "CREATE TABLE IF NOT EXISTS installations"
    " (team TEXT PRIMARY KEY, token TEXT NOT NULL, bot_user TEXT NOT NULL) STRICT"
)


def _fill(draft: Path) -> None:
    with closing(sqlite3.connect(draft)) as db:
        db.executescript(_TABLE)


class Installations(AsyncInstallationStore):
    """The SDK's own store blocks on every request, and keeps every token it was ever given."""

    def __init__(self, data: Path, workspaces: dict[str, Workspace]) -> None:
        self._path, self._workspaces = data / INSTALLATIONS, workspaces

    async def load(self) -> None:
        rows = await self._run("SELECT team, token, bot_user FROM installations")
        self._workspaces.update({row[0]: Workspace(*row) for row in rows})

    async def async_save(self, installation: Installation) -> None:
        team, token, user = installation.team_id, installation.bot_token, installation.bot_user_id
        if team and token and user:
            await self._run(
                "INSERT OR REPLACE INTO installations VALUES (?, ?, ?)", team, token, user
            )
            self._workspaces[team] = Workspace(team, token, user)

    async def forget(self, rejected: Workspace) -> None:
        """Unless the workspace has installed the app again meanwhile."""
        team, token = rejected[:2]
        await self._run("DELETE FROM installations WHERE team = ? AND token = ?", team, token)
        if self._workspaces.get(team) == rejected:
            del self._workspaces[team]

    async def _run(self, sql: str, *args: str) -> list[Any]:
        def run() -> list[Any]:
            with diagnosed(self._path):
                refuse_if_empty(self._path)
                if not self._path.exists():
                    create(self._path, _fill)
                self._path.chmod(0o600)
                with closing(sqlite3.connect(self._path)) as db, db:
                    db.executescript(f"{DURABLE}; PRAGMA secure_delete = ON")
                    return db.execute(sql, args).fetchall()

        return await asyncio.to_thread(run)


class States(AsyncOAuthStateStore):
    """Anyone can ask for one, so they are bounded. A restart means pressing Install again."""

    def __init__(self) -> None:
        self._issued: TTLCache[str, bool] = TTLCache(10_000, 600)

    async def async_issue(self, *args: Any, **kwargs: Any) -> str:
        self._issued[state := token_urlsafe()] = True
        return state

    async def async_consume(self, state: str) -> bool:
        return self._issued.pop(state, False)
