import pytest
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management import call_command

from games.ymiat import catalogues
from games.ymiat.models import GearEntry, MonsterEntry


@pytest.mark.parametrize("model", catalogues.BUILT_IN)
def test_the_built_in_entries_are_valid_and_stocked_once(db, model):
    catalogues.stock()
    assert sorted(each.name for each in model.objects.all()) == sorted(catalogues.BUILT_IN[model])
    for entry in model.objects.all():
        entry.full_clean(exclude=["owner"])


def test_the_lists_come_back_after_a_flush(transactional_db):
    call_command("flush", interactive=False)
    assert GearEntry.objects.get(name="Greatsword").bonus == 6


def test_the_gms_own_entry_replaces_a_built_in_one_for_that_gm_alone(night, summon):
    MonsterEntry.objects.create(name="goblin", max_hp=5, owner=night.table.owner)
    MonsterEntry.objects.create(name="Wolf", max_hp=9, owner=User.objects.create(username="other"))
    assert (summon("Goblin").hp, summon("Wolf").hp) == (5, 2)


def test_an_attack_without_a_bonus_is_refused():
    with pytest.raises(ValidationError, match="such as “Bite \\+4”"):
        MonsterEntry(name="Rat", attacks="Nibble").clean_fields(exclude=["owner"])
