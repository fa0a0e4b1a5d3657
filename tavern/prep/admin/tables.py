from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from tavern import limits
from tavern.keeping import backups
from tavern.keeping.copies import fresh_copy
from tavern.play.game import find_game, installed_games
from tavern.play.refusal import Refusal
from tavern.play.setup import set_table
from tavern.prep.forms import PatientForm
from tavern.prep.options.owned import OwnedAdmin, gm_of
from tavern.prep.outline import outline_of
from tavern.prep.recording import recorded
from tavern.tables.models import Table
from tavern.text import listed


def game_choices() -> list[tuple[str, str]]:
    return [(game.slug, str(game.verbose_name)) for game in installed_games()]


class NewTableForm(PatientForm):
    name = forms.CharField(max_length=limits.TITLE, required=False)
    game = forms.ChoiceField(choices=game_choices)
    adventure = forms.BooleanField(
        label="Begin with the starter adventure and its characters", required=False
    )


class GameFilter(admin.SimpleListFilter):
    title = parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return game_choices()

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(game_slug=self.value()) if self.value() else queryset


@admin.register(Table)
class TableAdmin(OwnedAdmin):
    list_display = ["name", "code", "game", "locked", "archived"]
    list_filter = [GameFilter, "archived"]
    search_fields = ["name", "code"]
    ordering = ["archived", "-id"]
    actions = ["copy_afresh", "archive", "bring_back"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(owner=gm_of(request))

    @admin.display(ordering="game_slug")
    def game(self, table: Table) -> str:
        return dict(game_choices()).get(table.game_slug, table.game_slug)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return ["name", ("locked", "archived")] if obj else ["name", "game", "adventure"]

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        kwargs["form"] = PatientForm if obj else NewTableForm
        return super().get_form(request, obj, *args, **kwargs)

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        if table := context["original"]:
            context |= {"table": table, "outline": outline_of(table)}
        context["show_save_and_add_another"] = context["show_save_and_continue"] = False
        return super().render_change_form(request, context, *args, **kw)

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Any:
        table = super().save_form(request, form, change)
        if change:
            return table
        game, adventure = find_game(form.cleaned_data["game"]), form.cleaned_data["adventure"]
        return set_table(gm_of(request), game, table.name, adventure=adventure)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if change and form.altered():
            with recorded(obj.id, undoable=False) as play:
                obj.save(update_fields=form.altered())
                play.tell(f"Edited the table: {form.changed_labels()}.")

    def response_post_save_add(self, request: HttpRequest, obj: Any) -> Any:
        return redirect("admin:tables_table_change", obj.id)

    response_post_save_change = response_post_save_add

    @admin.action(description="Copy as a fresh start")
    def copy_afresh(self, request: HttpRequest, queryset: QuerySet[Table]) -> HttpResponse | None:
        copies = [fresh_copy(table, gm_of(request)) for table in list(queryset)]
        self.message_user(request, f"Set {listed(copies)}, with no players or journal.", "success")
        return redirect("admin:tables_table_change", copies[0].id) if len(copies) == 1 else None

    @admin.action(description="Archive")
    def archive(self, request: HttpRequest, queryset: QuerySet[Table]) -> None:
        self._shelve(request, list(queryset), archived=True)

    @admin.action(description="Bring back from the archive")
    def bring_back(self, request: HttpRequest, queryset: QuerySet[Table]) -> None:
        self._shelve(request, list(queryset), archived=False)

    def _shelve(self, request: HttpRequest, tables: list[Table], *, archived: bool) -> None:
        done = "Archived" if archived else "Brought back"
        for table in tables:
            with recorded(table.id, undoable=False) as play:
                Table.objects.filter(pk=table.id).update(archived=archived)
                play.tell(f"{done} the table.")
        self.message_user(request, f"{done} {listed(tables)}.", "success")

    # Django's own confirmation loads and lists every entry of the journal.

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions = super().get_actions(request)
        actions.pop("delete_selected", None)
        return actions

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        table = self.get_object(request, unquote(object_id))
        if table is None:
            raise Http404
        if request.method != "POST":
            context = {
                "table": table,
                "steps": table.entries.count(),
                "backs_up": backups.is_possible(),
            }
            return self.page(request, "delete_table", title=f"Delete {table}?", **context)
        try:
            backup = backups.before_deletion()
        except Refusal as refusal:
            self.message_user(request, f"Nothing was deleted. {refusal}", "error")
            return redirect("admin:tables_table_change", table.id)
        self.log_deletions(request, Table.objects.filter(pk=table.pk))
        with transaction.atomic():
            # First, or deleting the seats would rewrite every entry that names one.
            table.entries.all().delete()
            table.delete()
        kept = f" The backup {backup.name} still holds it." if backup else ""
        self.message_user(request, f"Deleted {table}.{kept}", "success")
        return redirect("admin:index")
