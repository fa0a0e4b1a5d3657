from games.broken_tales.models import Check


def test_an_increment_offers_the_threat_an_effect_and_each_gift(garou, pig):
    garou.do("check", against=pig, soma=4)
    picks = [each.text for each in garou.page().select(".prompt button")]
    assert picks == ["Wound Pig Head", "An added effect", "Activate Lope", "Activate Howl"]


def test_a_fresh_wound_offers_the_dark_ego_until_the_next_check(garou):
    garou.do("check")
    assert "Wake the Dark Ego" in garou.buttons()
    garou.do("check", soma=5)
    assert "Wake the Dark Ego" not in garou.buttons()


def test_the_gm_is_offered_each_cost_and_a_strike(night, garou, pig):
    garou.do("check", against=pig, soma=2)
    offered = {each.text for each in night.gm.page().select(".prompt button")}
    assert {"Wound", "Penalty", "Complication", "Wound Pig Head", "Defeat Pig Head"} <= offered


def test_death_is_offered_only_with_the_last_wound(night, garou):
    for last in (False, False, True):
        garou.do("check")
        assert ("They die" in night.gm.buttons()) is last


def test_the_sheet_offers_only_what_the_xp_can_buy(night, garou):
    night.set(garou.character, xp=2, soma=1, wounds="Cut")
    bought = [each for each in garou.buttons() if each.endswith(" XP")]
    assert bought == ["Heal 1 XP", "Recover 2 Soma 1 XP"]


def test_a_check_against_a_hidden_threat_never_names_it_to_a_player(night, garou, pig):
    night.set(pig, revealed=False)
    night.gm.do("check", character=garou.character, against=pig, soma=4)
    assert night.get(Check).threat == pig
    for page in (str(garou.page()), str(night.screen())):
        assert "Pig Head" not in page
        assert pig.id not in page
