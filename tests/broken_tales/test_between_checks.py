import pytest
from django.http import QueryDict

from games.broken_tales.actions.interludes import Interlude
from games.broken_tales.models import Descriptor, Gift, Hunter, Threat
from tavern.play.refusal import Refusal


def test_the_builder_makes_a_hunter_with_six_soma(night):
    player = night.join("Ann")
    player.do(
        "build",
        name="Blunderbore",
        descriptor="Huge",
        third_descriptor="Gullible",
        gift="Stomp",
        gift_successes=2,
        gift_price=1,
        equipment="A club\r\nA sack",
    )
    hunter = player.character
    assert (hunter.name, hunter.soma, hunter.most_soma, hunter.xp) == ("Blunderbore", 6, 6, 0)
    descriptors = night.state.all(Descriptor, character_id=hunter.id)
    assert [each.text for each in descriptors] == ["Huge", "Gullible"]
    gift = night.get(Gift, character_id=hunter.id)
    assert (gift.name, gift.successes, gift.price) == ("Stomp", 2, 1)


def test_the_builder_needs_a_descriptor(night):
    with pytest.raises(Refusal, match="“A Descriptor” is still empty"):
        night.join("Ann").do("build", name="Blank")


def test_the_starter_has_four_hunters_and_a_threat_in_view_in_each_of_three_scenes(night):
    assert (len(night.state.all(Hunter)), len(night.state.scenes)) == (4, 3)
    for number in (1, 2, 3):
        night.open_scene(number)
        assert night.state.revealed(Threat)


def test_a_sheet_holds_twelve_descriptors(garou):
    for _ in range(10):
        garou.do("add-descriptor")
    with pytest.raises(Refusal, match="at most 12 Descriptors"):
        garou.do("add-descriptor")


def test_a_gift_used_outside_a_check_costs_its_soma(night, garou, howl):
    night.set(garou.character, soma=1)
    garou.do("use-gift", gift=howl)
    with pytest.raises(Refusal, match="takes 1 Soma, and Garou has 0"):
        garou.do("use-gift", gift=howl)


def test_the_dark_ego_lasts_for_the_scene(night, garou):
    garou.do("wake")
    garou.do("check", soma=5)
    assert garou.character.ego_awake
    night.open_scene()
    assert not garou.character.ego_awake


def test_an_interlude_restores_all_soma_and_heals_the_oldest_wound(night, garou):
    night.set(garou.character, soma=0, wounds="Cut\nBurn\nBite")
    night.gm.do("interlude")
    hunter = garou.character
    assert (hunter.soma, hunter.wound_list, hunter.is_out) == (6, ["Burn", "Bite"], False)


def test_the_interlude_form_says_how_much_and_remembers_it(night, garou):
    night.set(garou.character, soma=1, wounds="Cut")
    night.gm.do("interlude", soma=2, wounds=0)
    assert (garou.character.soma, garou.character.wound_list) == (3, ["Cut"])
    form = Interlude(night.state, night.gm.visitor, QueryDict(), bound=False)
    assert (form["soma"].value(), form["wounds"].value()) == (2, 0)


def test_an_interlude_does_nothing_for_the_dead(night, garou):
    night.set(garou.character, soma=0, dead=True)
    night.gm.do("interlude")
    assert garou.character.soma == 0


def test_each_tick_becomes_one_xp_once(night, garou, nose):
    garou.do("tick", descriptor=nose)
    garou.do("tick", descriptor=night.get(Descriptor, text="Long teeth"))
    with pytest.raises(Refusal, match="ticked until the next Interlude"):
        garou.do("tick", descriptor=nose)
    night.gm.do("interlude")
    night.gm.do("interlude")
    assert garou.character.xp == 2


@pytest.mark.parametrize(("soma", "after"), [(1, 3), (5, 6)])
def test_one_xp_buys_two_soma_up_to_the_maximum(night, garou, soma, after):
    night.set(garou.character, xp=1, soma=soma)
    garou.do("spend-xp", on="soma")
    assert (garou.character.soma, garou.character.xp) == (after, 0)


def test_no_xp_is_wasted_on_full_soma_or_a_missing_wound(night, garou):
    night.set(garou.character, xp=1)
    with pytest.raises(Refusal, match="Soma is full"):
        garou.do("spend-xp", on="soma")
    with pytest.raises(Refusal, match="no longer has that Wound"):
        garou.do("spend-xp", on="healing", wound="Cut")
    assert garou.character.xp == 1


def test_one_xp_heals_the_chosen_wound(night, garou):
    night.set(garou.character, xp=1, wounds="Cut\nBurn")
    garou.do("spend-xp", on="healing", wound="Burn")
    assert (garou.character.wound_list, garou.character.xp) == (["Cut"], 0)


def test_three_xp_make_a_specialization(night, garou, nose):
    night.set(garou.character, xp=2)
    with pytest.raises(Refusal, match="takes 3 XP, and Garou has 2"):
        garou.do("spend-xp", on="specialization", descriptor=nose)
    night.set(garou.character, xp=3)
    garou.do("spend-xp", on="specialization", descriptor=nose)
    assert night.get(Descriptor, text="Keen nose").specialized
    assert garou.character.xp == 0


def test_soma_never_passes_its_maximum_even_by_a_ruling(night, garou):
    night.gm.do("rule", row=garou.character, dial="most_soma", by=-2)
    assert garou.character.soma == 4
    with pytest.raises(Refusal, match="already 4"):
        night.gm.do("rule", row=garou.character, dial="soma", by=1)
