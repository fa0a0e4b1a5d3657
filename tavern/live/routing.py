from django.urls import path

from tavern.live.consumer import PageSocket

urlpatterns = [
    path("t/<slug:code>/live/", PageSocket.as_asgi()),
]
