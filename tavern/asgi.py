import os

from django.conf import settings
from django.core.asgi import get_asgi_application
from django.db import connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tavern.settings")
django_application = get_asgi_application()

# These import models, so they must wait for Django's set-up.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402

from tavern.live.routing import urlpatterns  # noqa: E402
from tavern.server.gate import Gate  # noqa: E402

sockets = CookieMiddleware(URLRouter(urlpatterns))
application = Gate(
    ProtocolTypeRouter({"http": django_application, "websocket": sockets}),
    settings.TAVERN_RATE,
    one_writer=connection.vendor == "sqlite",
)
