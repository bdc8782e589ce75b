"""Decides who is asking, and whether they may."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from services.settings import Settings

if TYPE_CHECKING:
    from services.database import Database


class Gate:
    def __init__(self, settings: Settings, database: Callable[[], "Database"]) -> None:
        self._settings = settings
        self._database = database
