from typing import Any

from django import forms
from django.contrib import admin

from tavern.counters.models import Counter
from tavern.play import snapshot
from tavern.play.state import State
from tavern.prep.forms import PatientForm
from tavern.prep.options import StateAdmin
from tavern.tables.models import Character


class CounterForm(PatientForm):
    character_id = forms.ChoiceField(label="Held by", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        characters = State(snapshot.take(self.instance.table_id)).all(Character)
        held_by: Any = self.fields["character_id"]
        held_by.choices = [("", "The table"), *((each.id, str(each)) for each in characters)]


@admin.register(Counter)
class CounterAdmin(StateAdmin):
    form = CounterForm
    list_display = ["name", "value", "segments", "held_by", "revealed"]
    list_filter = ["revealed"]
    search_fields = ["name", "notes"]
    fields = ["name", "character_id", ("value", "segments"), "revealed", "notes"]

    def held_by(self, counter: Counter) -> str:
        return str(counter.holder or "") if counter.character_id else "The table"
