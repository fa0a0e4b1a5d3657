"""A player has no account: their seat belongs to a cookie in their browser."""

import secrets
from collections.abc import Mapping
from hashlib import sha256

from django.http import HttpRequest, HttpResponse

COOKIE = "tavern_device"
A_YEAR = 365 * 24 * 60 * 60


def digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def device_of(cookies: Mapping[str, str]) -> str:
    return digest(cookies[COOKIE]) if cookies.get(COOKIE) else ""


def remember(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Give the browser its cookie, or another year of the one that it has."""
    secret = request.COOKIES.get(COOKIE) or secrets.token_urlsafe(24)
    response.set_cookie(
        COOKIE, secret, max_age=A_YEAR, httponly=True, samesite="Lax", secure=request.is_secure()
    )
    return response
