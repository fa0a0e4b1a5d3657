from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from tavern.pictures.options import IllustratedAdmin
from tavern.play.scenes import next_number
from tavern.prep.options import StateAdmin
from tavern.prep.options.rows import table_at_hand
from tavern.tables.models import Scene, Stage


@admin.register(Scene)
class SceneAdmin(IllustratedAdmin):
    list_display = ["number", "name", "setting", "opened"]
    list_display_links = ["name"]
    list_editable = ["number"]
    list_filter = ["opened"]
    search_fields = ["name", "setting", "text", "notes"]
    fields = ["name", ("setting", "number"), "text", "notes"]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"number": next_number(Scene.objects.filter(table=table_at_hand(request)))}


@admin.register(Stage)
class StageAdmin(StateAdmin):
    """Reached from its table's page."""

    list_display = ["__str__", "odds", "real_dice", "daylight"]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return False
