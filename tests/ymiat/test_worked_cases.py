from fractions import Fraction

import pytest

from games.ymiat.models import Item, Skill, Spell
from games.ymiat.rules import d20
from games.ymiat.rules.d20 import Kind, Outcome
from tests.ymiat.kit import arrange, fresh, latest, owned, sheet, threats


@pytest.fixture
def swing(brakka, troll):
    """A fighter with Fitness +2 and a shortsword, against AC 15."""
    brakka.do("add-item", name="Shortsword")
    sword = owned(brakka, Item, "Shortsword")
    return lambda faces: brakka.do("attack", weapon=sword, monster=troll, faces=faces)


def test_a_fighter_has_12_hp_at_level_1_and_21_at_level_10(brakka):
    assert brakka.character.hp == 12
    for _ in range(9):
        brakka.do("level-up")
    assert (brakka.character.level, brakka.character.hp) == (10, 21)


def test_a_total_that_meets_the_ac_deals_one_hit(night, swing, troll):
    swing("7,11")
    assert (night.result.total, fresh(night, troll).hp) == (15, 9)


def test_three_twenties_in_a_row_deal_six_hits(night, swing, troll):
    swing("3,20;20;20;9")
    assert fresh(night, troll).hp == 4
    assert "takes 6 hits" in night.result.meaning


def test_a_natural_one_earns_resolve_and_a_counter_attack(swing, brakka):
    swing("1,1")
    assert brakka.character.resolve == 1
    assert [(each.label, each.target) for each in threats(brakka)] == [
        ("Troll's counter-attack", 18)
    ]


def test_expertise_and_armor_two_steps_too_heavy_cancel(night, finch):
    arrange(finch, fitness=1)
    finch.do("add-item", name="Plate")
    finch.do("equip", item=owned(finch, Item, "Plate"))
    assert sheet(finch).check("fitness", owned(finch, Skill, "Stealth")).net == 0
    finch.do("check", skill=owned(finch, Skill, "Stealth"), dc=12, faces="11")
    assert (night.result.total, night.result.outcome) == (12, "Success")


def test_a_defense_that_meets_the_target_leaves_one_unhurt(night, odile, summon):
    arrange(odile, fitness=3)
    night.gm.do("send-attack", monster=summon("Wolf"), characters=odile.character)
    odile.do("defend", faces="12")
    assert (night.result.total, night.result.outcome, odile.character.hp) == (15, "Unhurt", 6)


def test_a_natural_one_on_defense_takes_two_hits_whatever_the_total(night, brakka, summon):
    brakka.do("adjust", number="Defense", by=2)
    night.gm.do("send-attack", monster=summon("Rat", attack=0), characters=brakka.character)
    brakka.do("defend", faces="1")
    assert (night.result.total, brakka.character.hp) == (11, 10)


def test_resolve_turns_a_failed_defense_and_takes_back_its_hit(night, odile):
    arrange(odile, fitness=3, resolve=2)
    night.gm.do("send-attack", dc=15, characters=odile.character)
    odile.do("defend", faces="10")
    assert (night.result.total, odile.character.hp, odile.character.resolve) == (13, 5, 3)
    odile.do("spend-resolve", roll=latest(odile), points=2)
    assert (night.result.total, odile.character.hp, odile.character.resolve) == (15, 6, 0)


def test_a_failure_at_four_resolve_sets_it_to_a_d4(odile):
    arrange(odile, resolve=4)
    odile.do("check", ability="fitness", dc=12, faces="3;2")
    assert odile.character.resolve == 2


def test_magic_missile_for_three_sp_makes_five_missiles(night, odile, troll):
    odile.do("cast", spell=owned(odile, Spell, "Magic Missile"), sp=3, monster=troll)
    assert (fresh(night, troll).hp, odile.character.sp, odile.character.full.sp) == (5, 3, 6)


def test_long_rests_mend_hearts_before_hp(night, brakka):
    arrange(brakka, level=5, hearts=1, hp=0, recovery=0)
    mornings = []
    for _ in range(3):
        night.gm.do("long-rest")
        mornings.append((brakka.character.hearts, brakka.character.hp, brakka.character.recovery))
    assert mornings == [(2, 0, 3), (3, 0, 5), (3, 16, 5)]


def test_the_odds_of_the_fighters_attack():
    assert d20.odds(Kind.ATTACK, modifier=4, net=1, target=15) == {
        Outcome.FUMBLE: Fraction(1, 400),
        Outcome.FAILURE: Fraction(99, 400),
        Outcome.SUCCESS: Fraction(261, 400),
        Outcome.CRITICAL: Fraction(39, 400),
    }
