"""The least that a roll could cost: a bare view commits one row and pushes one line.

It has Tavern's middleware, database settings and server, and no session.
"""

# ruff: noqa: E402
import gc
import os
import secrets
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tavern.settings"
django.setup()

import uvicorn
from asgiref.sync import async_to_sync
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.asgi import get_asgi_application
from django.http import HttpResponse
from django.urls import path
from django.utils import timezone
from django.views.decorators.csrf import ensure_csrf_cookie

from tavern.server import database, network

PAGE = '<button data-roll>Roll</button><div role="log"></div><script src="/page.js"></script>'
SCRIPT = """
const socket = new WebSocket(`ws://${location.host}/live/`);
socket.onopen = () => (document.body.dataset.connection = "live");
const log = document.querySelector("div");
socket.onmessage = ({ data }) => log.insertAdjacentHTML("afterbegin", JSON.parse(data).regions.log);
const headers = { "X-CSRFToken": document.cookie.split("=")[1] };
document.querySelector("button").onclick = () => fetch("/roll/", { method: "POST", headers });
"""


def roll(request):
    key = secrets.token_hex(6)
    Session.objects.create(session_key=key, expire_date=timezone.now())
    text = f'{{"regions": {{"log": "<p data-entry={key}>A roll</p>"}}}}'
    async_to_sync(get_channel_layer().group_send)("all", {"type": "push", "text": text})
    return HttpResponse(status=204)


class Socket(AsyncWebsocketConsumer):
    groups = ["all"]

    async def connect(self):
        await self.accept()
        await self.send('{"regions": {"log": ""}}')

    async def push(self, event):
        await self.send(event["text"])


urlpatterns = [
    path("", ensure_csrf_cookie(lambda request: HttpResponse(PAGE))),
    path("page.js", lambda request: HttpResponse(SCRIPT, content_type="text/javascript")),
    path("roll/", roll),
]

if __name__ == "__main__":
    settings.ROOT_URLCONF = __name__
    database.bring_up_to_date()
    sockets = URLRouter([path("live/", Socket.as_asgi())])
    application = ProtocolTypeRouter({"http": get_asgi_application(), "websocket": sockets})
    listener = network.listen("127.0.0.1", 0)
    sys.stdout.write(f"GM link: http://127.0.0.1:{listener.getsockname()[1]}/\n")
    sys.stdout.flush()
    config = uvicorn.Config(application, lifespan="off", log_config=None, access_log=False)
    gc.freeze()
    uvicorn.Server(config).run([listener])
