"""Nothing that anybody can type or count is without a limit."""

import pytest
from django import forms
from django.contrib import admin
from django.core.validators import MaxValueValidator
from django.db import models

from tavern.play.action import actions_of
from tavern.play.game import installed_games
from tavern.play.refusal import Refusal
from tests.kit import Night


def is_unlimited(field):
    if isinstance(field, forms.IntegerField):
        return field.min_value is None or field.max_value is None
    return isinstance(field, forms.CharField) and field.max_length is None


def test_every_text_and_number_in_an_action_has_a_limit():
    unlimited = {
        f"{game.slug} {slug} {name}"
        for game in installed_games()
        for slug, action in actions_of(game).items()
        for name, field in action.base_fields.items()
        if is_unlimited(field)
    }
    assert unlimited == set()


def test_every_text_and_number_that_a_gm_can_edit_has_a_limit():
    unlimited = set()
    admins = admin.site._registry
    for model in {*admins, *(inline.model for each in admins.values() for inline in each.inlines)}:
        for field in model._meta.fields:
            if not field.editable or field.choices or field.primary_key:
                continue
            if isinstance(field, models.CharField | models.TextField) and not field.max_length:
                unlimited.add(str(field))
            stated = field.deconstruct()[3].get("validators", ())
            has_most = any(isinstance(each, MaxValueValidator) for each in stated)
            if isinstance(field, models.IntegerField) and not has_most:
                unlimited.add(str(field))
    assert unlimited == set()


def test_a_table_seats_twenty_four_and_as_many_may_ask_for_a_seat(db):
    night = Night("muncie", adventure=False)
    for number in range(24):
        night.stranger().do("join", name=f"Player {number}")
    with pytest.raises(Refusal, match="it seats 24 players"):
        night.stranger().do("join", name="One more")
    seat = night.state.player_seats[0]
    for _ in range(24):
        night.stranger().do("ask-for-seat", wanted=seat)
    with pytest.raises(Refusal, match="Too many people are asking"):
        night.stranger().do("ask-for-seat", wanted=seat)
