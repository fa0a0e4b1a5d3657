"""Who a session cookie signs in, for the code that runs outside Django's middleware."""

from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest


def user_id_of(session_key: str) -> int | None:
    """Read afresh, so it is None after a sign-out, a new password or a closed account."""
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    return auth.get_user(request).pk
