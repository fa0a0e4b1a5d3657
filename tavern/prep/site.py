from typing import Any

from django.apps import apps
from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver

from tavern.play.game import Game
from tavern.tables.models import Table


class PrepSite(admin.AdminSite):
    """Every user is a GM. What each may see is decided by who owns it, not by permissions."""

    site_header = site_title = "Tavern"
    index_title = "Prepare"
    index_template = "admin/prep/index.html"
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active

    def get_urls(self) -> list[URLResolver | URLPattern]:
        # That shortcut would tell any GM the code of any table.
        return [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        tables = Table.objects.filter(owner=request.user.pk, archived=False)
        return super().index(request, {"tables": tables, **(extra_context or {})})

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """What all games share, then each game."""
        return sorted(
            super().get_app_list(request, app_label),
            key=lambda app: (
                app["app_label"] != "tables",
                not isinstance(apps.get_app_config(app["app_label"]), Game),
            ),
        )
