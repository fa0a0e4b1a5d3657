"""Single-use sign-in links."""

import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone

from tavern.access.devices import digest
from tavern.access.models import SignInLink


def owner() -> User:
    """The user of whoever runs the server."""
    user = User.objects.filter(is_superuser=True).order_by("id").first()
    try:
        return user or transaction.atomic(User.objects.create_superuser)("owner")
    except IntegrityError:
        # Another worker, starting at the same moment, got there first.
        return User.objects.get(username="owner", is_superuser=True)


def issue(user: User, destination: str = "/", lifetime: timedelta = timedelta(days=1)) -> str:
    """A new link's path. The key is in the query, which Django leaves out of its logs."""
    now, key = timezone.now(), secrets.token_urlsafe(24)
    SignInLink.objects.filter(expires__lt=now).delete()
    SignInLink.objects.create(
        digest=digest(key), user=user, destination=destination, expires=now + lifetime
    )
    return reverse("sign-in", query={"key": key})


def redeem(key: str) -> SignInLink | None:
    live = SignInLink.objects.filter(
        digest=digest(key), expires__gt=timezone.now(), user__is_active=True
    )
    link = live.select_related("user").first()
    # Of two browsers that race for it, only one can do the deleting.
    return link if link and live.delete()[0] else None
