from django.contrib.auth.models import User


class GM(User):
    """A user, under the name that the admin shows."""

    class Meta:
        proxy = True
        verbose_name = "GM"
        verbose_name_plural = "GMs"
