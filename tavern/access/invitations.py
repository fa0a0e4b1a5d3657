"""A link that lets a GM choose a password, and signs them in.

Opening it uses nothing up, so it survives the preview that a chat app fetches.
"""

from typing import Any

from django.contrib.auth import views
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse, reverse_lazy
from django.utils.http import urlsafe_base64_encode


def invite(user: User) -> str:
    """The link's path. It works until its GM next signs in, for three days at most."""
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("invitation", args=[uid, default_token_generator.make_token(user)])


class AcceptInvitation(views.PasswordResetConfirmView):
    template_name = "admin/prep/password.html"
    title = "Welcome to Tavern"
    post_reset_login = True
    success_url = reverse_lazy("admin:index")

    def get_user(self, uidb64: str) -> Any:
        user = super().get_user(uidb64)
        return user if user and user.is_active else None
