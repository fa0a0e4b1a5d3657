import pytest

from games.ymiat import offers
from games.ymiat.models import Campaign, Item, Roll, Skill, Spell
from tavern.play.refusal import Refusal
from tavern.tables.models import Call
from tests.ymiat.kit import arrange, fresh, latest, owned, sheet, threats


def test_a_roll_says_where_each_die_and_bonus_came_from(night, finch, odile):
    arrange(finch, hearts=2)
    odile.do("deed", deed="help", ally=finch.character)
    finch.do("check", skill=owned(finch, Skill, "Stealth"), advantage=-1, bonus=2, faces="4,9")
    assert [(term.label, term.value) for term in night.result.terms] == [
        ("Fitness", 2),
        ("bonus", 2),
        ("disadvantage: lost hearts", None),
        ("advantage: help", None),
        ("advantage ×2: expert", None),
        ("disadvantage: added", None),
    ]
    assert (night.result.total, finch.character.helped) == (13, 0)


def test_disadvantage_keeps_the_lowest(night, odile):
    odile.do("check", ability="fitness", advantage=-2, faces="18,4,20")
    assert night.result.total == 4


def test_only_the_class_save_has_advantage(brakka):
    assert [sheet(brakka).save(each).net for each in ("fitness", "insight")] == [1, 0]


def test_a_natural_twenty_does_not_pass_a_check(night, odile):
    odile.do("check", ability="fitness", dc=21, faces="20")
    assert night.result.outcome == "Failure"


@pytest.mark.parametrize(
    ("advantage", "message"), [(9, "11 advantages, and at most 10 stack"), (999, "−10 to 10")]
)
def test_an_absurd_stack_of_advantage_is_refused(night, finch, advantage, message):
    before = night.rows()
    with pytest.raises(Refusal, match=message):
        finch.do("check", skill=owned(finch, Skill, "Stealth"), advantage=advantage)
    assert night.rows() == before


def test_armor_gives_advantage_on_defense_only_by_the_table_option(night, brakka, odile):
    assert sheet(brakka).defense().net == 0
    night.gm.do("rule", row=night.get(Campaign), dial="armor_advantage", to=True)
    assert (sheet(brakka).defense().net, sheet(odile).defense().net) == (1, 0)


def test_a_roll_with_no_target_earns_resolve_once_it_is_said_to_fail(night, odile):
    odile.do("check", ability="insight", faces="5")
    assert odile.character.resolve == 0
    night.gm.do("that-failed", character=odile.character, roll=latest(odile))
    with pytest.raises(Refusal, match="outcome already"):
        odile.do("that-failed", roll=latest(odile))
    assert odile.character.resolve == 1


def test_the_resolve_that_a_failure_earns_cannot_mend_it(odile):
    odile.do("check", ability="fitness", dc=10, faces="9")
    with pytest.raises(Refusal, match="held 0 before the roll"):
        odile.do("spend-resolve", roll=latest(odile), points=1)


def test_all_four_points_can_be_spent_after_the_d4(odile):
    arrange(odile, resolve=4)
    odile.do("check", ability="fitness", dc=10, faces="7;1")
    odile.do("spend-resolve", roll=latest(odile), points=3)
    assert odile.character.resolve == 1


def test_points_that_cannot_reach_a_known_target_are_not_taken(odile):
    arrange(odile, resolve=2)
    odile.do("check", ability="fitness", dc=10, faces="7")
    with pytest.raises(Refusal, match="makes 9, and the roll needs 10"):
        odile.do("spend-resolve", roll=latest(odile), points=2)


def test_against_a_hidden_ac_every_spend_is_offered_and_a_short_one_is_lost(night, odile, troll):
    arrange(odile, resolve=3)
    odile.do("attack", monster=troll, faces="13")
    assert (offers.spends(night.state, latest(odile)), night.result.against) == ([1, 2, 3], "")
    odile.do("spend-resolve", roll=latest(odile), points=1)
    assert (odile.character.resolve, fresh(night, troll).hp) == (3, 10)
    odile.do("spend-resolve", roll=latest(odile), points=1)
    assert (odile.character.resolve, fresh(night, troll).hp) == (1, 9)


def test_points_never_make_a_natural_twenty(night, odile, summon):
    golem = summon("Golem", hp=5, ac=20)
    arrange(odile, resolve=1)
    odile.do("attack", monster=golem, faces="19")
    odile.do("spend-resolve", roll=latest(odile), points=1)
    assert (night.result.outcome, fresh(night, golem).hp) == ("A hit", 4)


def test_a_new_roll_mends_a_fumble_that_points_cannot(night, odile, troll):
    arrange(odile, resolve=3)
    odile.do("attack", monster=troll, faces="1")
    with pytest.raises(Refusal, match="natural 1"):
        odile.do("spend-resolve", roll=latest(odile), points=3)
    odile.do("reroll", roll=latest(odile), faces="20;4")
    assert (odile.character.resolve, fresh(night, troll).hp, threats(odile)) == (0, 8, [])


def test_a_new_roll_that_fails_too_costs_its_hits_once(odile):
    arrange(odile, resolve=3)
    odile.do("defend", against=15, faces="1")
    odile.do("reroll", roll=latest(odile), faces="6")
    assert (odile.character.hp, odile.character.resolve) == (5, 1)


def test_the_next_roll_ends_the_chance_to_respond(odile):
    arrange(odile, resolve=2)
    odile.do("check", ability="fitness", dc=10, faces="9")
    earlier = latest(odile)
    odile.do("check", ability="fitness", dc=10, faces="15")
    with pytest.raises(Refusal, match="no longer be changed"):
        odile.do("spend-resolve", roll=earlier, points=1)


def test_a_shield_takes_back_the_hit_the_resolve_and_the_death_save(night, odile):
    night.gm.do("encounter")
    arrange(odile, hp=1)
    odile.do("defend", against=15, faces="10")
    assert (odile.character.hp, len(threats(odile))) == (0, 1)
    odile.do("ward", roll=latest(odile), spell=owned(odile, Spell, "Shield"))
    own = odile.character
    assert (own.hp, own.sp, own.resolve, own.reacted, threats(odile)) == (1, 5, 0, True, [])


def test_a_shield_that_falls_short_throws_no_second_d4(night, odile, troll):
    arrange(odile, resolve=4)
    night.gm.do("send-attack", monster=troll, everyone=True)
    odile.do("defend", faces="5;2")
    odile.do("ward", roll=latest(odile), spell=owned(odile, Spell, "Shield"), faces="")
    assert (odile.character.resolve, odile.character.hp, night.result.total) == (2, 5, 10)


def test_a_called_save_hurts_those_who_fail_and_gathers_the_results(night, brakka, odile):
    night.gm.do("call", kind="save", ability="fitness", dc=12, hits=2)
    brakka.do("save", ability="fitness", faces="3,10")
    odile.do("save", ability="fitness", dc=1, faces="11")
    assert (brakka.character.hp, odile.character.hp) == (12, 4)
    answers = night.get(Call).answers
    outcomes = [answers[each.character.id]["outcome"] for each in (brakka, odile)]
    assert outcomes == ["Success", "Failure"]


def test_a_hidden_dc_is_not_told(night, odile):
    night.gm.do("call", ability="insight", dc=17, dc_hidden=True)
    odile.do("check", skill=owned(odile, Skill, "Arcana"), faces="2,3")
    assert (night.get(Call).label, night.result.against) == ("Insight check", "")
    assert night.result.outcome == "Failure"


def test_the_gm_amends_a_roll_and_keeps_its_dice(night, brakka, troll):
    attack = {"weapon": owned(brakka, Item, "Longsword"), "monster": troll, "faces": "2,8"}
    brakka.do("attack", **attack)
    token = night.log.next_undo.token
    night.gm.do("attack", character=brakka.character, amends=token, ac=13, **attack)
    assert (fresh(night, troll).hp, brakka.character.resolve) == (9, 0)
    assert night.state.all(Roll) == []


def test_a_hidden_character_rolls_in_secret(night, odile):
    spy = odile.character
    night.set(spy, revealed=False)
    night.gm.do("check", character=spy, ability="insight", faces="9")
    assert not night.log.records[0].is_for(None)
