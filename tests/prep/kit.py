"""Filling in the admin's forms as a browser would: every field on the page, hidden ones too."""

from urllib.parse import urljoin

from bs4 import BeautifulSoup
from django.urls import reverse


def url(thing, view="change", **query):
    """Of a row, or of a model's list or form."""
    args = [] if isinstance(thing, type) else [thing.pk]
    name = f"admin:{thing._meta.app_label}_{thing._meta.model_name}_{view}"
    return reverse(name, args=args, query=query)


def soup(response):
    assert response.status_code == 200
    return BeautifulSoup(response.content, "html.parser")


def complaints(response):
    found = soup(response).select(".errorlist li, .messagelist .error")
    return " ".join(each.get_text() for each in found)


class Page:
    """A page left open. It can be sent at any later time."""

    def __init__(self, client, address, response=None):
        self.client, self.address = client, address
        self.html = soup(response or client.get(address))
        self.form = self.html.select("#content form[method=post]")[-1]
        self.values = {}
        for field in self.form.select("input[name], textarea[name], select[name]"):
            if field.get("type") not in ("submit", "file") and "__prefix__" not in field["name"]:
                self._read(field)

    def _read(self, field):
        name = field["name"]
        if field.name == "textarea":
            self.values[name] = field.get_text().removeprefix("\n")
        elif field.name == "select":
            chosen = field.select("option[selected]") or field.select("option")[:1]
            self.values[name] = [option["value"] for option in chosen]
        elif field.get("type") not in ("checkbox", "radio"):
            self.values[name] = field.get("value", "")
        elif field.has_attr("checked"):
            self.values.setdefault(name, []).append(field.get("value", "on"))

    def options(self, name):
        return [option.get_text() for option in self.form.select(f"[name={name}] option")]

    def send(self, **changes):
        """Write `__` for the hyphens in an inline's names, and False to clear a box."""
        values = self.values | {name.replace("__", "-"): each for name, each in changes.items()}
        sent = {name: value for name, value in values.items() if value is not False}
        action = self.form.get("action", "")
        return self.client.post(urljoin(self.address, action), sent)

    def save(self, **changes):
        response = self.send(**changes)
        assert response.status_code == 302, complaints(response)
        return response


def run_action(client, action, *rows, **more):
    sent = {"action": action, "_selected_action": [row.pk for row in rows], **more}
    return client.post(url(type(rows[0]), "changelist"), sent, follow=True)
