from django.urls import path, re_path

from tavern.live.consumer import NoSocket, PageSocket

urlpatterns = [
    path("t/<slug:code>/live/", PageSocket.as_asgi()),
    re_path("", NoSocket.as_asgi()),
]
