import pytest

from games.ymiat import offers
from games.ymiat.models import Campaign, Item, Monster, Spell
from games.ymiat.rules.monsters import Attack, read_attacks
from tavern.play.refusal import Refusal
from tests.ymiat.kit import arrange, fresh, latest, owned, sheet, threats


def waiting(night):
    return [each.name for each in offers.yet_to_act(night.state)]


def turn_on(night, option):
    night.gm.do("rule", row=night.get(Campaign), dial=option, to=True)


@pytest.mark.parametrize(
    ("name", "numbers"),
    {
        "bandit": (1, 12, 14),
        "guard": (1, 14, 14),
        "goblin": (2, 15, 15),
        "wolf": (2, 13, 15),
        "skeleton": (2, 13, 15),
        "zombie": (2, 8, 15),
        "orc": (3, 13, 18),
        "ogre": (7, 11, 17),
        "owlbear": (8, 14, 19),
        "troll": (10, 15, 18),
        "young red dragon": (20, 18, 22),
        "something unheard of": (2, 12, 14),
    }.items(),
)
def test_a_monster_is_added_by_name(summon, name, numbers):
    monster = summon(name)
    assert (monster.hp, monster.ac, monster.attack_list[0].target) == numbers


def test_attacks_read_as_people_type_them():
    assert read_attacks(" Bite+4;Tail  swipe: − 1,\r\n+2,") == (
        Attack("Bite", 4),
        Attack("Tail swipe", -1),
        Attack("Attack", 2),
    )
    with pytest.raises(ValueError, match="“Bite” should be a name and a bonus"):
        read_attacks("Bite")


def test_numbers_in_sight_never_skip_a_hidden_monster(night, summon):
    summon("Wolf", count=2)
    summon("Wolf", count=2, hidden=True)
    assert summon("Wolf").name == "Wolf 3"
    night.gm.do("reveal-monsters")
    names = sorted(each.name for each in night.state.revealed(Monster))
    assert names == [f"Wolf {number}" for number in range(1, 6)]


def test_attacking_a_monster_that_has_just_died_loses_nothing(night, brakka, odile, summon):
    bandit = summon("Bandit")
    night.gm.do("encounter")
    brakka.do("attack", monster=bandit, faces="15")
    before = night.rows()
    with pytest.raises(Refusal, match="Bandit is already down"):
        odile.do("attack", monster=bandit)
    with pytest.raises(Refusal, match="Bandit is already down"):
        odile.do("cast", spell=owned(odile, Spell, "Magic Missile"), monster=bandit)
    assert night.rows() == before


def test_an_attack_on_someone_else_takes_a_spoken_ac(night, brakka):
    brakka.do("attack", weapon=owned(brakka, Item, "Longsword"), ac=15, faces="10")
    assert (night.result.outcome, night.result.meaning) == ("A hit", "Deals 1 hit.")


def test_a_monster_counter_attacks_once_a_round(night, brakka, odile, troll):
    night.gm.do("encounter")
    brakka.do("attack", monster=troll, faces="1")
    brakka.do("defend", faces="15")
    odile.do("attack", monster=troll, faces="1")
    assert (threats(odile), "no reaction" in night.result.meaning) == ([], True)
    night.gm.do("next-round")
    odile.do("attack", monster=troll, faces="1")
    assert len(threats(odile)) == 1


def test_a_waived_counter_attack_keeps_the_monsters_reaction(night, brakka, troll):
    night.gm.do("encounter")
    brakka.do("attack", monster=troll, faces="1")
    night.gm.do("waive", threat=threats(brakka)[0])
    assert (threats(brakka), offers.has_reaction(night.state, fresh(night, troll))) == ([], True)


def test_a_perfect_defense_gives_a_counter_attack_for_the_reaction(night, brakka, troll):
    night.gm.do("encounter")
    night.gm.do("send-attack", monster=troll, everyone=True)
    brakka.do("defend", faces="20")
    brakka.do("attack", counters=latest(brakka), faces="13")
    own = brakka.character
    assert (fresh(night, troll).hp, own.reacted, own.acted) == (9, True, False)


def test_no_other_defense_gives_a_counter_attack(brakka):
    brakka.do("defend", faces="19")
    with pytest.raises(Refusal, match="Only a natural 20"):
        brakka.do("attack", counters=latest(brakka))


def test_a_hidden_monster_is_revealed_by_attacking(night, brakka, summon):
    night.gm.do("send-attack", monster=summon("Wolf", hidden=True), everyone=True)
    assert [each.name for each in offers.standing(night.state)] == ["Wolf"]


def test_players_act_in_any_order_and_then_the_monsters(night, brakka, odile, troll):
    night.gm.do("encounter")
    assert waiting(night) == ["Brakka", "Odile"]
    odile.do("deed", deed="dash")
    assert (waiting(night), night.get(Campaign).acting) == (["Brakka"], odile.character.id)
    night.gm.do("side", side="monsters")
    assert waiting(night) == ["Troll"]
    night.gm.do("next-round", after=1)
    with pytest.raises(Refusal, match="round 2 already"):
        night.gm.do("next-round", after=1)
    assert waiting(night) == ["Brakka", "Odile"]


def test_the_surprised_lose_a_turn_and_then_go_after_the_monsters(night, brakka, odile, troll):
    night.gm.do("encounter", surprised=odile.character)
    assert waiting(night) == ["Brakka"]
    night.gm.do("side", side="monsters")
    assert offers.reaction_warning(odile.character) == "Surprised: no reaction yet."
    night.gm.do("next-round")
    assert (waiting(night), offers.reaction_warning(odile.character)) == (["Brakka"], "")
    assert offers.later_sides(night.state) == ["monsters", "ambushed"]
    night.gm.do("side", side="ambushed")
    assert waiting(night) == ["Odile"]


def test_a_surprised_party_lets_the_monsters_begin(night, brakka, troll):
    night.gm.do("encounter", party_surprised=True)
    assert waiting(night) == ["Troll"]


def test_a_surprised_monster_cannot_counter_attack(night, brakka, troll):
    night.gm.do("encounter", monsters_surprised=True)
    brakka.do("attack", monster=troll, faces="1")
    night.gm.do("side", side="monsters")
    assert (threats(brakka), waiting(night)) == ([], [])


def test_a_dodge_and_a_spent_reaction_last_until_the_next_turn_starts(night, odile):
    night.gm.do("encounter")
    odile.do("deed", deed="dodge")
    odile.do("use-reaction")
    night.gm.do("next-round")
    nets = [
        sheet(odile).defense().net,
        *(sheet(odile).save(x).net for x in ("fitness", "willpower")),
    ]
    assert (nets, odile.character.reacted) == ([1, 1, 0], True)
    odile.do("deed", deed="dash")
    assert (sheet(odile).defense().net, odile.character.reacted) == (0, False)


def test_a_second_action_warns_and_goes_ahead(night, brakka, troll):
    night.gm.do("encounter")
    brakka.do("attack", monster=troll, faces="15")
    assert "spent" not in night.told
    brakka.do("attack", monster=troll, faces="15")
    assert (fresh(night, troll).hp, "Action already spent." in night.told) == (8, True)


def test_under_three_moments_each_further_attack_has_a_disadvantage(night, brakka, troll):
    turn_on(night, "moments")
    night.gm.do("encounter")
    nets = []
    for _ in range(3):
        nets.append(sheet(brakka).attack(None).net)
        brakka.do("attack", monster=troll, faces="15")
    assert (nets, "beyond" in night.told) == ([1, 0, -1], False)
    night.gm.do("next-round")
    assert sheet(brakka).attack(None).net == 1


def test_under_three_moments_a_spell_costs_two_and_a_lost_heart_one(night, odile, troll):
    def left():
        return offers.left_to_spend(night.get(Campaign), odile.character)

    turn_on(night, "moments")
    night.gm.do("encounter")
    odile.do("cast", spell=owned(odile, Spell, "Magic Missile"), monster=troll)
    assert left() == 1
    night.gm.do("next-round")
    arrange(odile, hearts=2)
    odile.do("deed", deed="move")
    assert left() == 1


def test_rolled_initiative_mixes_the_sides(night, brakka, odile, summon):
    turn_on(night, "rolled_initiative")
    wolf = summon("Wolf", count=2)
    night.gm.do("encounter")
    brakka.do("check", ability="fitness", faces="3")
    odile.do("check", ability="fitness", faces="18")
    night.gm.do("initiative", faces="10")
    assert waiting(night) == ["Odile", "Wolf 1", "Wolf 2", "Brakka"]
    night.gm.do("send-attack", monster=wolf, everyone=True)
    assert waiting(night) == ["Wolf 1", "Brakka"]


def test_a_new_scene_ends_the_encounter_and_its_attacks(night, brakka, troll):
    night.gm.do("encounter", party_surprised=True)
    night.gm.do("send-attack", monster=troll, everyone=True)
    night.open_scene(2)
    own = brakka.character
    assert (night.get(Campaign).mode, threats(brakka), own.surprised) == ("exploration", [], False)
