import pytest

from games.ymiat import stock_lists
from games.ymiat.models import Monster, Spell
from games.ymiat.rules.magic import SpellKind
from tavern.play.refusal import Refusal
from tests.ymiat.kit import arrange, fresh, owned, sheet


def cast(person, name, **fields):
    person.do("cast", spell=owned(person, Spell, name), **fields)


def hit_points(night):
    return [each.hp for each in night.state.revealed(Monster)]


def test_the_starter_spells_cover_every_kind():
    assert {each["kind"] for each in stock_lists.SPELLS.values()} == set(SpellKind)


@pytest.mark.parametrize(
    ("name", "sp", "message"),
    [
        ("Magic Missile", 3, "takes 3 SP, and Odile has 2"),
        ("Magic Missile", 0, "at least 1 SP"),
        ("Fire Bolt", 1, "gains nothing from extra SP"),
    ],
)
def test_casting_for_the_wrong_sp_loses_nothing(night, odile, troll, name, sp, message):
    arrange(odile, sp=2)
    before = night.rows()
    with pytest.raises(Refusal, match=message):
        cast(odile, name, sp=sp, monster=troll)
    assert night.rows() == before


def test_a_cantrip_is_free_and_expertise_rolls_three_dice(night, odile, troll):
    arrange(odile, sp=0)
    cast(odile, "Fire Bolt", monster=troll, faces="2,13,5")
    assert (night.result.total, fresh(night, troll).hp) == (15, 9)


def test_a_spell_attack_has_advantage_only_in_a_known_school(night, hildy):
    bolt = owned(hildy, Spell, "Guiding Bolt")
    assert sheet(hildy).spell_attack(bolt).net == 1
    bolt.school = "illusion"
    assert sheet(hildy).spell_attack(bolt).net == 0


def test_a_critical_doubles_an_upcast_spells_hits(night, hildy, troll):
    cast(hildy, "Guiding Bolt", sp=2, monster=troll, faces="20;7")
    assert (fresh(night, troll).hp, hildy.character.sp) == (2, 4)


def test_missiles_are_shared_evenly_or_at_will(night, odile, summon):
    summon("Ogre", count=2)
    first, second = night.state.revealed(Monster)
    cast(odile, "Magic Missile", monster=[first, second])
    assert hit_points(night) == [5, 6]
    cast(odile, "Magic Missile", sp=3, monster=[first, second], **{f"share_{first.id}": 1})
    assert hit_points(night) == [4, 2]
    with pytest.raises(Refusal, match="3 hits to share out, not 4"):
        cast(odile, "Magic Missile", monster=[first, second], **{f"share_{first.id}": 4})


def test_each_monster_saves_against_the_dc_and_expertise_hinders_it(night, odile, summon):
    """DC 8 + 1 + 2 = 11, against Fitness +2."""
    summon("Wolf", count=2)
    cast(odile, "Burning Hands", monster=night.state.revealed(Monster), faces="20,8;9,15")
    assert (hit_points(night), night.result.outcome) == ([0, 2], "It lands on 1 of 2")


def test_the_dc_rises_every_second_level(hildy):
    dcs = []
    for level in (1, 2, 3, 10):
        arrange(hildy, level=level)
        dcs.append(hildy.character.spell_dc)
    assert dcs == [11, 11, 12, 15]


def test_a_spell_for_one_target_refuses_two(night, hildy, summon):
    summon("Wolf", count=2)
    with pytest.raises(Refusal, match="takes one target"):
        cast(hildy, "Sacred Flame", monster=night.state.revealed(Monster))


def test_healing_stops_at_full_hp(hildy, brakka):
    arrange(brakka, hp=7)
    cast(hildy, "Cure Wounds", sp=2, allies=brakka.character)
    assert brakka.character.hp == 11
    cast(hildy, "Cure Wounds", allies=brakka.character)
    assert (brakka.character.hp, hildy.character.sp) == (12, 3)


def test_a_reaction_spell_leaves_the_action(night, odile):
    night.gm.do("encounter")
    cast(odile, "Shield")
    assert (odile.character.reacted, odile.character.acted) == (True, False)
