"""Signing in with a password, and choosing one."""

from typing import Any

from django.contrib.auth import forms, views
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError

from tavern.access.throttle import PASSWORDS


class SignInForm(forms.AuthenticationForm):
    error_messages = {
        **forms.AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match.",
    }

    def clean_username(self) -> str:
        """A phone capitalises the first letter unasked."""
        typed: str = self.cleaned_data["username"]
        user = User.objects.filter(username__iexact=typed).first()
        return user.username if user else typed

    def clean(self) -> dict[str, Any]:
        # By address, not by name, so that a player's guesses cannot lock the GM out.
        address = self.request.META.get("REMOTE_ADDR", "") if self.request else ""
        if PASSWORDS.is_closed_to(address):
            raise ValidationError(f"Too many wrong guesses. Wait {PASSWORDS.seconds} seconds.")
        try:
            return super().clean()
        except ValidationError:
            PASSWORDS.count_against(address)
            raise


class ChoosePassword(views.PasswordChangeView):
    """A GM who has only ever signed in by link has no old password to give."""

    template_name = "admin/prep/password.html"
    title = "Choose a password"

    def get_form_class(self) -> Any:
        user: Any = self.request.user
        return forms.PasswordChangeForm if user.has_usable_password() else forms.SetPasswordForm
