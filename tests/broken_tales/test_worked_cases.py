import pytest

from games.broken_tales.models import Check, Threat
from games.broken_tales.rules import Outcome
from tavern.play.refusal import Refusal


@pytest.fixture
def attack(night, garou, pig):
    """Garou has no helpful Descriptor, and spends his last Soma."""
    night.set(garou.character, soma=1)

    def attack(*faces):
        garou.do("check", against=pig, soma=1, dice=len(faces), faces=",".join(map(str, faces)))
        return night.result.total, night.result.outcome

    return attack


def test_with_no_dice_garou_fails_and_takes_a_wound(garou, attack):
    assert attack() == (2, Outcome.FAILURE.label)
    assert garou.character.wound_list == ["Wound 1"]


def test_one_die_brings_garou_a_success_at_a_cost(attack):
    assert attack(4) == (3, Outcome.COST.label)


def test_two_dice_bring_garou_a_standard_success(garou, attack):
    assert attack(2, 6) == (4, Outcome.STANDARD.label)
    assert garou.character.wound_list == []


def test_three_dice_bring_an_increment_whose_wound_defeats_the_pig_head(night, garou, pig, attack):
    assert attack(5, 5, 3) == (5, Outcome.INCREMENT.label)
    garou.do("increment", check=night.get(Check), pick="wound", threat=pig)
    assert night.get(Threat, name="Pig Head").defeated
    assert night.result.meaning == "Garou defeats Pig Head."


def test_a_one_fails_garou_and_his_soma_stays_spent(night, garou, attack):
    assert attack(6, 6, 1) == (None, Outcome.FAILURE.label)
    assert garou.character.soma == 0
    assert [die.mark for die in night.result.dice] == ["", "", "ruin"]


def test_a_descriptor_and_three_soma_beat_a_medium_ol_with_no_risk(night, garou, nose):
    garou.do("check", against=5, descriptors=[nose], soma=3)
    assert (night.result.total, night.result.outcome) == (6, Outcome.STANDARD.label)
    assert night.result.dice == ()


def test_a_one_fails_a_check_though_seven_were_in_hand(night, garou, nose):
    garou.do("check", against=5, descriptors=[nose], soma=4, dice=1, faces="1")
    assert night.result.outcome == Outcome.FAILURE.label
    assert "with 7 in hand" in night.result.meaning


def test_spending_three_soma_of_two_is_refused_and_changes_nothing(night, garou):
    night.set(garou.character, soma=2)
    before = night.rows()
    with pytest.raises(Refusal, match="takes 3 Soma, and Garou has 2"):
        garou.do("check", soma=3)
    assert night.rows() == before
