import pytest

from games.ymiat.models import Campaign
from tavern.play.refusal import Refusal
from tests.ymiat.kit import arrange, latest, sheet, threats


def test_reaching_zero_and_each_blow_after_demand_a_death_save(odile):
    odile.do("hurt", hits=5)
    assert threats(odile) == []
    odile.do("hurt", hits=3)
    odile.do("defend", against=15, faces="1")
    assert (odile.character.hp, [each.target for each in threats(odile)]) == (0, [10, 10])


def test_a_failed_death_save_costs_a_heart_and_so_a_disadvantage(odile):
    odile.do("hurt", hits=6)
    odile.do("death-save", faces="8")
    assert (odile.character.hearts, sheet(odile).defense().net) == (2, -1)
    with pytest.raises(Refusal, match="owes no death save"):
        odile.do("death-save")


def test_the_table_sets_the_dc_of_a_death_save(night, odile):
    night.gm.do("rule", row=night.get(Campaign), dial="death_save_dc", by=-2)
    night.gm.do("rule", row=odile.character, dial="hp", by=-6)
    odile.do("death-save", faces="7")
    assert (night.result.outcome, odile.character.hearts) == ("Holds on", 3)


def test_losing_the_last_heart_is_death_unless_resolve_mends_the_roll(odile):
    arrange(odile, hearts=1, resolve=1)
    odile.do("hurt", hits=6)
    odile.do("death-save", faces="8")
    with pytest.raises(Refusal, match="Odile is dead"):
        odile.do("check", ability="fitness")
    odile.do("spend-resolve", roll=latest(odile), points=1)
    assert (odile.character.hearts, odile.character.resolve) == (1, 0)


def test_the_dead_do_not_wake_from_a_long_rest(night, odile, brakka):
    arrange(odile, hearts=0)
    night.gm.do("long-rest")
    assert odile.character.hearts == 0


def test_a_short_rest_spends_points_on_hp_or_sp_and_keeps_the_rest(night, odile):
    arrange(odile, level=4, recovery=4, hp=2, sp=5)
    with pytest.raises(Refusal, match="during a short rest"):
        odile.do("recover", pool="hp")
    night.gm.do("short-rest")
    odile.do("recover", pool="hp")
    odile.do("recover", pool="sp", points=3)
    with pytest.raises(Refusal, match="SP is full"):
        odile.do("recover", pool="sp")
    odile.do("get-up")
    assert (odile.character.hp, odile.character.sp, odile.character.recovery) == (3, 6, 2)


def test_a_long_rest_restores_sp_even_with_a_heart_to_mend(night, odile):
    arrange(odile, hearts=2, sp=0, hp=1)
    night.gm.do("long-rest")
    assert (odile.character.sp, odile.character.hp) == (6, 1)


def test_days_of_downtime_pass_with_a_rest_each_night(night, odile):
    arrange(odile, hearts=1, hp=0)
    night.gm.do("mode", mode="downtime")
    odile.do("activity", activity="Brewing")
    night.gm.do("pass-days", days=3)
    assert (night.get(Campaign).day, odile.character.hp, "Brewing" in night.told) == (4, 6, True)
