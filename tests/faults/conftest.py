import shutil

import pytest

from agents.hub import Hub
from services.settings import Settings


@pytest.fixture(scope="session")
def warm_home(home, finder):
    """Copies the session's caches to a new data folder, which saves a server building them."""
    Hub(Settings(), finder).warm()

    def copy_to(folder):
        for cache in ("indexes", "router"):
            shutil.copytree(home / cache, folder / cache)
        return folder

    return copy_to
