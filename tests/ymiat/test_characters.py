import pytest

from games.ymiat.models import Character, Condition, Item, Schooling, Skill, Spell, Talent
from games.ymiat.rules.characters import read_adjustments
from tavern.play.refusal import Refusal
from tests.ymiat.kit import arrange, owned, sheet


@pytest.fixture
def ann(night):
    return night.join("Ann")


@pytest.mark.parametrize(
    ("character_class", "hp", "sp"),
    [
        ("artificer", 8, 6),
        ("barbarian", 12, 0),
        ("bard", 8, 3),
        ("cleric", 8, 6),
        ("druid", 8, 6),
        ("fighter", 10, 0),
        ("monk", 8, 0),
        ("paladin", 10, 6),
        ("ranger", 10, 6),
        ("rogue", 8, 0),
        ("sorcerer", 6, 3),
        ("warlock", 8, 3),
        ("wizard", 6, 6),
    ],
)
def test_each_class_starts_with_full_pools(ann, character_class, hp, sp):
    ann.do("build", name="Ash", character_class=character_class, fitness=0, insight=2, willpower=1)
    ash = ann.character
    assert (ash.hp, ash.sp, ash.hearts, ash.resolve, ash.recovery) == (hp, sp, 3, 0, 1)


def test_the_builder_fills_a_whole_sheet(ann):
    ann.do(
        "build",
        name="Ash",
        character_class="wizard",
        method="points",
        fitness=2,
        insight=2,
        willpower=-1,
        background="Hermit",
        talent="walled mind",
        skills=["Arcana", "Stealth"],
        weapon="Dagger",
        schools="illusion",
        spells=["Fire Bolt"],
    )
    assert owned(ann, Talent, "Walled Mind").kind == "magic"
    assert owned(ann, Skill, "Stealth").ability == "fitness"
    assert sheet(ann).attack(owned(ann, Item, "Dagger")).modifier == 3
    assert sheet(ann).rank_in("illusion") == "expert"
    assert owned(ann, Spell, "Fire Bolt").hits == 1


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"fitness": 1, "insight": 1, "willpower": 1}, "once each"),
        ({"method": "points", "willpower": 1}, "3 points to spend; these abilities make \\+4"),
        ({"method": "points", "insight": 0}, "make \\+2"),
        ({"method": "points", "fitness": 3, "insight": 0}, "from −1 to 2"),
        ({"level": 11}, "from 1 to 10"),
        ({"character_class": "wizard", "schools": ["illusion", "evocation"]}, "1 spell school"),
        ({"weapon": "Plate"}, "not on the list"),
    ],
)
def test_an_illegal_build_is_refused_with_its_reason(night, ann, fields, message):
    with pytest.raises(Refusal, match=message):
        ann.do("build", name="Ash", **fields)
    assert not night.state.all(Character, name="Ash")


def test_a_negative_casting_ability_gives_no_sp(ann):
    ann.do("build", name="A", character_class="bard", method="points", insight=2, willpower=-1)
    assert (ann.character.sp, ann.character.schools_allowed) == (0, 0)


def test_an_improvement_raises_sp_and_opens_a_second_school(odile):
    with pytest.raises(Refusal, match="gives 1 spell school"):
        odile.do("add-school", school="illusion")
    odile.do("level-up", ability="insight", talent="Night Owl")
    odile.do("add-school", school="illusion")
    assert (odile.character.sp, odile.character.hp, odile.character.recovery) == (9, 7, 2)
    assert [each.expertise for each in sheet(odile).owned(Schooling)] == [True, False]
    assert owned(odile, Talent, "Night Owl").text == ""


def test_nobody_passes_level_ten(brakka):
    arrange(brakka, level=10)
    with pytest.raises(Refusal, match="Level 10 is the highest"):
        brakka.do("level-up")


@pytest.mark.parametrize(
    ("armor", "fitness", "defense"),
    [("Leather", 3, 4), ("Half plate", 3, 7), ("Hide", -1, 1), ("Plate", 3, 8), ("Splint", -1, 7)],
)
def test_heavier_armor_counts_less_fitness(finch, armor, fitness, defense):
    arrange(finch, fitness=fitness)
    finch.do("add-item", name=armor)
    finch.do("equip", item=owned(finch, Item, armor))
    assert sheet(finch).defense().modifier == defense
    assert not owned(finch, Item, "Studded leather").in_use


def test_a_longsword_goes_into_both_hands_when_the_shield_is_put_away(brakka):
    sword = owned(brakka, Item, "Longsword")
    assert (sheet(brakka).attack(sword).modifier, sheet(brakka).defense().modifier) == (5, 8)
    brakka.do("equip", item=owned(brakka, Item, "Shield"), stow=True)
    assert (sheet(brakka).attack(sword).modifier, sheet(brakka).defense().modifier) == (6, 6)


@pytest.mark.parametrize(
    ("character_class", "weapon", "net"),
    [
        ("wizard", "Mace", 1),
        ("wizard", "Shortsword", 0),
        ("monk", "Shortsword", 1),
        ("monk", "Rapier", 0),
        ("rogue", "Rapier", 1),
        ("rogue", "Maul", 0),
        ("ranger", "Maul", 1),
    ],
)
def test_a_weapon_gives_advantage_to_the_proficient(odile, character_class, weapon, net):
    arrange(odile, character_class=character_class)
    odile.do("add-item", name=weapon)
    assert sheet(odile).attack(owned(odile, Item, weapon)).net == net


def test_the_gm_can_change_what_a_class_gives(night, brakka):
    arrange(brakka, insight=1)
    own = brakka.character
    kept = {"name": own.name, "character_class": "fighter", "base_speed": 30}
    night.gm.do("edit", row=own, class_hp=4, casts_with="insight", armor="light", **kept)
    assert (brakka.character.hp, brakka.character.full.sp) == (6, 3)
    assert sheet(brakka).defense().net == -2


def test_an_adjustment_is_named_on_the_roll_and_can_be_removed(night, odile):
    odile.do("adjust", number="Defense", by=1, label="Ring of warding")
    odile.do("defend", faces="10")
    assert [(term.label, term.value) for term in night.result.terms] == [("Ring of warding", 1)]
    odile.do("unadjust", line="Defense +1 Ring of warding")
    assert sheet(odile).defense().modifier == 0


def test_a_curse_that_shrinks_a_pool_trims_what_is_in_it(odile):
    odile.do("adjust", number="HP", by=-99)
    odile.do("adjust", number="SP", by=-2)
    assert (odile.character.hp, odile.character.sp) == (1, 4)


def test_adjustments_read_as_people_type_them():
    typed = "defense+1 ring\r\n\r\n  Spell dc: − 2, a hex\nSPEED -10"
    assert list(map(str, read_adjustments(typed))) == [
        "Defense +1 ring",
        "Spell DC −2 a hex",
        "Speed −10",
    ]
    with pytest.raises(ValueError, match="“Luck \\+1” should read like"):
        read_adjustments("Luck +1")


def test_a_condition_comes_and_goes(night, brakka):
    brakka.do("add-condition", name="Prone")
    brakka.do("drop", row=night.get(Condition))
    assert (night.told, night.state.all(Condition)) == ("Brakka is no longer Prone.", [])


def test_nobody_uses_what_is_on_another_sheet(brakka, odile):
    with pytest.raises(Refusal, match="no longer on the sheet"):
        odile.do("attack", weapon=owned(brakka, Item, "Longsword"))
    with pytest.raises(Refusal, match="no longer on the sheet"):
        brakka.do("cast", spell=owned(odile, Spell, "Fire Bolt"))
