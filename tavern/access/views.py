from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from tavern.access import links


@require_GET
@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    if link := links.redeem(request.GET.get("key", "")):
        login(request, link.user)
        return redirect(link.destination)
    if request.user.is_authenticated:
        return redirect("home")
    raise PermissionDenied(
        "That GM link has been used, or is too old. Run “tavern link” for a new one."
    )
