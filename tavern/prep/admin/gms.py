"""The server's owner invites other GMs, and can shut them out. Their tables stay their own."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as _  # noqa: F401  (registers what is unregistered below)
from django.contrib.auth.models import Group, User
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from tavern.access.invitations import invite
from tavern.prep.forms import PatientForm
from tavern.prep.models import GM
from tavern.prep.options.owned import OwnedAdmin, gm_of
from tavern.server import network

admin.site.unregister([Group, User])


class GMForm(PatientForm):
    class Meta:
        labels = {"username": "Name", "is_active": "May sign in"}
        help_texts = {
            "username": "One word, which they will sign in with.",
            "is_active": "Clear this to shut them out. Their tables are kept.",
        }

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=name).exclude(pk=self.instance.pk).exists():
            raise ValidationError("There is a GM of that name already.")
        return name


@admin.register(GM)
class GMAdmin(OwnedAdmin):
    form = GMForm
    list_display = ["username", "is_active", "last_login"]
    search_fields = ["username"]
    ordering = ["id"]
    actions = ["invite_again"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return gm_of(request).is_superuser

    has_add_permission = has_change_permission = has_view_permission

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return ["username", "is_active"] if obj and not obj.is_superuser else ["username"]

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        context["show_save_and_add_another"] = context["show_save_and_continue"] = False
        if not context["original"]:
            context["title"] = "Invite a GM"
        return super().render_change_form(request, context, *args, **kw)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if not change:
            obj.set_unusable_password()
        obj.save()

    def response_add(self, request: HttpRequest, obj: Any, *args: Any, **kw: Any) -> HttpResponse:
        return self._links(request, [obj])

    @admin.action(description="Make a new invitation link", permissions=["change"])
    def invite_again(self, request: HttpRequest, queryset: QuerySet[GM]) -> HttpResponse:
        return self._links(request, queryset)

    def _links(self, request: HttpRequest, gms: Iterable[GM]) -> HttpResponse:
        origin = network.origin_for_phones(f"{request.scheme}://{request.get_host()}")
        links = [(gm, origin + invite(gm)) for gm in gms]
        return self.page(request, "invitations", title="Send the invitation", invitations=links)
