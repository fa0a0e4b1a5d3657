"""A link that lets a GM choose a password, and signs them in.

Opening it uses nothing up, so it survives the preview that a chat app fetches.
"""

from typing import Any

from django.contrib.auth import views
from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.urls import reverse, reverse_lazy
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode


class InvitationTokens(PasswordResetTokenGenerator):
    """`date_joined` is when a GM was last invited, so a new invitation cancels the one before."""

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}{user.date_joined.timestamp()}"


def invite(user: User) -> str:
    """The link's path. It works until its GM next signs in, for three days at most."""
    user.date_joined = timezone.now()
    user.save(update_fields=["date_joined"])
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("invitation", args=[uid, InvitationTokens().make_token(user)])


class AcceptInvitation(views.PasswordResetConfirmView):
    template_name = "admin/prep/password.html"
    title = "Welcome to Tavern"
    token_generator = InvitationTokens()
    post_reset_login = True
    success_url = reverse_lazy("admin:index")

    def get_user(self, uidb64: str) -> Any:
        user = super().get_user(uidb64)
        return user if user and user.is_active else None
