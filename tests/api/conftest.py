import pytest
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.testclient import TestClient

from agents.hub import Hub
from api import server
from services.settings import Settings


async def greet(websocket):
    await websocket.accept()
    await websocket.send_text("hello")
    await websocket.close()


@pytest.fixture
def make_client(finder):
    """Mounts the API as app.py does, with a websocket standing in for Streamlit's."""

    def make(**settings):
        hub = Hub(Settings(**settings), None if settings else finder)
        routes = [*server.routes(hub), WebSocketRoute("/stream", greet)]
        app = Starlette(routes=routes, middleware=server.middleware(hub))
        app.state.hub = hub
        return TestClient(app, base_url="http://localhost")

    return make


@pytest.fixture
def client(make_client):
    return make_client()
