from django.conf import settings
from django.db import models


class SignInLink(models.Model):
    """Signs in one browser, once. Only a digest of its key is stored."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    destination = models.CharField(max_length=200, default="/")
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Sign-in link for {self.user}"
