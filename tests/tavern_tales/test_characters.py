import pytest

from games.tavern_tales import offers
from games.tavern_tales.models import Challenge, Character, Story, Track, Trait
from games.tavern_tales.rules import Attribute
from tavern.play.refusal import Refusal
from tests.tavern_tales.table import drawn, track


@pytest.fixture
def newcomer(night):
    return night.join("Newcomer")


def sizes(night, character):
    return {each.name: each.size for each in offers.tracks(night.state, character)}


def test_the_builder_makes_a_legal_sheet(night, newcomer):
    scores = {"brawn": -1, "mind": 1, "finesse": 2, "spirit": 3}
    signatures = {"signature_1": "Luck", "boxes_1": 4, "boxes_2": 1, "boxes_3": 1}
    newcomer.do("build", name="Pip", **scores, **signatures)
    pip = newcomer.character
    assert ([pip.score(each) for each in Attribute], pip.xp) == ([-1, 1, 2, 3], 5)
    assert sizes(night, pip) == {
        **{"Health": 3, "Wits": 3, "Endurance": 3},
        **{"Luck": 4, "Signature 2": 1, "Signature 3": 1},
    }


@pytest.mark.parametrize("boxes", [(6, 0), (1, 1, 1, 1, 1, 1), (0, 0, 0, 6)])
def test_six_boxes_may_be_split_any_way(night, newcomer, boxes):
    newcomer.do("build", name="Pip", **{f"boxes_{n}": size for n, size in enumerate(boxes, 1)})
    assert list(sizes(night, newcomer.character).values())[3:] == [each for each in boxes if each]


@pytest.mark.parametrize(
    ("choices", "complaint"),
    [
        ({"spirit": 3}, "Still unused: −1"),
        ({"spirit": 0}, "Each attribute takes"),
        ({"boxes_1": 2}, "share 6 boxes; these have 5"),
        ({"boxes_3": 1}, "share 6 boxes; these have 7"),
        ({"signature_1": "health"}, "Two resources are called health"),
    ],
)
def test_the_builder_names_what_is_wrong(newcomer, choices, complaint):
    with pytest.raises(Refusal, match=complaint):
        newcomer.do("build", name="Pip", **choices)


def test_the_nth_trait_in_a_category_costs_n(night, newcomer):
    newcomer.do("build", name="Pip")
    left = []
    for category in ("combat", "combat", "interaction"):
        newcomer.do("learn-trait", category=category)
        left.append(newcomer.character.xp)
    assert left == [4, 2, 1]
    with pytest.raises(Refusal, match="costs 3 XP, and Pip has 1"):
        newcomer.do("learn-trait", category="combat")
    night.gm.do("award-xp", xp=2)
    newcomer.do("learn-trait", category="combat")
    assert newcomer.character.xp == 0


def test_a_trait_cannot_be_paid_for_from_another_sheet(night, hessa, odo):
    night.set(hessa.character, xp=9)
    with pytest.raises(Refusal, match="no longer on the sheet"):
        hessa.do("learn-trait", category="combat", cost=track(odo))


def test_using_a_trait_marks_its_resource_while_there_is_room(night, hessa, odo):
    trait = night.get(Trait, name="Owed a Crossing")
    with pytest.raises(Refusal, match="no longer on the sheet"):
        odo.do("use-trait", trait=trait)
    hessa.do("use-trait", trait=trait)
    hessa.do("use-trait", trait=trait)
    assert drawn(hessa, "Favours") == "[/][/]"
    with pytest.raises(Refusal, match="Favours has no empty box"):
        hessa.do("use-trait", trait=trait)


def test_an_objective_and_unspent_trait_boxes_end_with_the_scene(night, hessa):
    hessa.do("declare", objective="Wake the miller")
    hessa.do("use-trait", trait=night.get(Trait, name="Clear the Deck"))
    assert night.get(Story).objective == "Wake the miller"
    night.open_scene(2)
    assert (night.get(Story).objective, night.state.all(Trait, active=True)) == ("", [])


def test_the_four_ready_made_characters_keep_the_rules(night):
    state = night.state
    assert (len(state.all(Character)), len(state.scenes)) == (4, 3)
    for character in state.all(Character):
        assert sorted(character.score(each) for each in Attribute) == [-1, 1, 2, 3]
        signatures = state.all(Track, character_id=character.id, kind="signature")
        assert sum(each.size for each in signatures) == 6
        categories = [each.category for each in state.all(Trait, character_id=character.id)]
        assert sorted(map(categories.count, set(categories))) == [1, 1, 2]
        assert character.xp == 0
    for row in (*state.all(Character), *state.all(Trait), *state.all(Challenge)):
        row.full_clean()


def test_a_new_character_is_reminded_of_traits_until_the_starting_xp_is_spent(night, newcomer):
    newcomer.do("build", name="Pip")
    for category in ("combat", "combat", "exploration", "interaction"):
        assert "Learn a trait" in newcomer.buttons()
        newcomer.do("learn-trait", category=category)
    night.gm.do("award-xp", xp=5)
    assert "Learn a trait" not in newcomer.buttons()


def test_the_table_hears_what_a_new_trait_adds_and_costs(night, newcomer):
    newcomer.do("build", name="Pip")
    newcomer.do("learn-trait", category="combat", name="Unbeatable", bonus=3)
    assert "+3 boxes, at no cost" in night.told


def test_no_ready_made_trait_adds_boxes_for_nothing(night):
    assert {bool(trait.cost) for trait in night.state.all(Trait) if trait.bonus} == {True}
