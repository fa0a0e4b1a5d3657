"""One socket. It has its own sender, which holds only the newest state."""

import asyncio
import json
from typing import Any

from asgiref.sync import sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import QueryDict

from tavern.access import devices
from tavern.live import presence
from tavern.live.broadcaster import Broadcaster
from tavern.pages.parts import Content, render
from tavern.pages.viewers import Page, Viewer
from tavern.play.action import Visitor
from tavern.server import hosts
from tavern.tables.models import Table

#: Tells the page that reconnecting will not help.
DISMISSED = 4403


def viewer_of(scope: dict[str, Any]) -> Viewer | None:
    """Middleware never sees a socket, so the host and the origin are checked here."""
    headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
    host, origin = headers.get("host", ""), headers.get("origin", "")
    query = QueryDict(scope["query_string"])
    if not hosts.is_allowed(host) or origin not in (f"http://{host}", f"https://{host}"):
        return None
    if query.get("page") not in list(Page):
        return None
    visitor = Visitor(devices.device_of(scope["cookies"]), scope["user"].pk)
    return Viewer.of(Page(query.get("page", "")), visitor, origin, query.get("as", ""))


class PageSocket(AsyncWebsocketConsumer):
    # The table's broadcaster does the listening, for all of its sockets.
    channel_layer_alias = None

    viewer: Viewer
    _sender: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        viewer = viewer_of(self.scope)
        table = viewer and await Table.objects.filter(code=code).afirst()
        if not (viewer and table and viewer.belongs_at(table)):
            await self.close()
            return
        await self.accept()
        self.viewer, self._table_id, self._code = viewer, table.id, table.code
        self._sent: dict[str, Content] = {}
        self._newest: dict[str, Content] = {}
        self._dismissed = self._beat_due = False
        self._wake = asyncio.Event()
        self._sender = asyncio.create_task(self._keep_sending())
        Broadcaster.watch(table.id, self)

    async def disconnect(self, code: int) -> None:
        if self._sender:
            self._sender.cancel()
            Broadcaster.stop_watching(self._table_id, self)
            await sync_to_async(presence.leave)(self._table_id, self.viewer)

    def offer(self, regions: dict[str, Content]) -> None:
        self._newest = regions
        self._wake.set()

    def beat(self) -> None:
        self._beat_due = True
        self._wake.set()

    def dismiss(self) -> None:
        self._dismissed = True
        self._wake.set()

    async def _keep_sending(self) -> None:
        while await self._wake.wait() and not self._dismissed:
            self._wake.clear()
            changed = {
                name: render(content, self._code)
                for name, content in self._newest.items()
                if name not in self._sent or self._sent[name] != content
            }
            # A hidden act changes no region, and must not show as an empty message either.
            if changed or self._beat_due:
                self._sent, self._beat_due = self._newest, False
                await self.send(json.dumps({"regions": changed}, ensure_ascii=False))
        await self.close(DISMISSED)
