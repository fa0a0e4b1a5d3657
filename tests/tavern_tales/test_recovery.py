import pytest

from games.tavern_tales.models import Challenge, Condition, Story, Track
from tavern.play.refusal import Refusal
from tests.tavern_tales.table import bad_tale, condition, drawn, good_tale, tell, track


def finish_cure(night, player):
    (cure,) = [each for each in night.state.all(Challenge) if each.cures]
    night.set(cure, marked=cure.level - 1)
    tell(player, good_tale(player), "mark", cure)


def test_a_rest_clears_plain_marks_on_the_chosen_tracks_only(night, hessa):
    condition(hessa)
    night.set(track(hessa), marks=2)
    night.set(track(hessa, "Wits"), marks=1)
    night.gm.do("rest", tracks=[track(hessa)])
    assert (drawn(hessa), drawn(hessa, "Wits")) == ("[X][ ][ ]", "[/][ ][ ]")


def test_finishing_a_cure_empties_the_box_and_a_friend_may_do_it(night, hessa, odo):
    hessa.do("seek-cure", condition=condition(hessa))
    assert night.get(Challenge, name="Cure Chilled").level == 3
    finish_cure(night, odo)
    assert drawn(hessa) == "[ ][ ][ ]"
    assert "Hessa is rid of Chilled" in night.told


def test_a_condition_has_one_cure_at_a_time_begun_by_its_own_player(hessa, odo):
    chill = condition(hessa)
    with pytest.raises(Refusal, match="gone already"):
        odo.do("seek-cure", condition=chill)
    hessa.do("seek-cure", condition=chill)
    with pytest.raises(Refusal, match="under way"):
        hessa.do("seek-cure", condition=chill)


def test_a_permanent_condition_stays_unless_the_table_allows_a_cure_of_cl_10(night, hessa):
    scar = condition(hessa, permanent=True)
    with pytest.raises(Refusal, match="permanent condition stays"):
        hessa.do("seek-cure", condition=scar, level=10)
    night.set(night.get(Story), recovery=True)
    with pytest.raises(Refusal, match="CL 10"):
        hessa.do("seek-cure", condition=scar, level=9)
    hessa.do("seek-cure", condition=scar)
    finish_cure(night, hessa)
    assert drawn(hessa) == "[ ][ ][ ]"


@pytest.mark.parametrize("by_ruling", [False, True])
@pytest.mark.parametrize(
    ("recovery", "levels", "news"), [(False, [], "is called off"), (True, [10], "is now CL 10")]
)
def test_escalating_calls_a_cure_off_or_lengthens_it_and_says_so(
    night, hessa, recovery, levels, news, by_ruling
):
    night.set(night.get(Story), recovery=recovery)
    chill = condition(hessa)
    hessa.do("seek-cure", condition=chill)
    if by_ruling:
        night.gm.do("rule", row=chill, dial="permanent", to=True)
    else:
        tell(hessa, bad_tale(hessa), "escalate", chill)
    assert f"“Cure Chilled” {news}" in night.told
    assert [each.level for each in night.state.all(Challenge, name="Cure Chilled")] == levels


def test_a_cure_that_has_become_too_short_cures_nothing_and_says_why(night, hessa):
    hessa.do("seek-cure", condition=condition(hessa))
    night.gm.do("rule", row=night.get(Challenge, name="Cure Chilled"), dial="level", by=-1)
    finish_cure(night, hessa)
    assert drawn(hessa) == "[X][ ][ ]"
    assert "CL 3" in night.told


def test_the_gm_can_finish_a_cure_by_ruling(night, hessa):
    hessa.do("seek-cure", condition=condition(hessa))
    night.gm.do("rule", row=night.get(Challenge, name="Cure Chilled"), dial="marked", by=3)
    assert drawn(hessa) == "[ ][ ][ ]"
    assert night.get(Challenge, name="Cure Chilled").cures is None


def test_only_a_gained_track_is_dropped_and_never_with_a_condition_on_it(night, hessa):
    with pytest.raises(Refusal, match="gained in play"):
        hessa.do("drop-track", track=track(hessa))
    night.gm.do("give-track", character=hessa.character, name="Shield")
    night.gm.do("give-condition", track=track(hessa, "Shield"), name="Cursed")
    with pytest.raises(Refusal, match="while it holds Cursed"):
        hessa.do("drop-track", track=track(hessa, "Shield"))
    night.gm.do("remove", row=night.get(Condition))
    hessa.do("drop-track", track=track(hessa, "Shield"))
    assert night.state.all(Track, name="Shield") == []


@pytest.mark.parametrize(("dial", "by"), [("marks", 1), ("size", -1)])
def test_not_even_a_ruling_puts_more_on_a_track_than_it_has_boxes(night, hessa, dial, by):
    condition(hessa)
    night.set(track(hessa), marks=2)
    with pytest.raises(Refusal, match="Health cannot hold"):
        night.gm.do("rule", row=track(hessa), dial=dial, by=by)


def test_a_cure_follows_the_party_from_scene_to_scene_until_it_is_finished(night, hessa):
    hessa.do("seek-cure", condition=condition(hessa))
    night.open_scene(2)
    finish_cure(night, hessa)
    cure = night.get(Challenge, name="Cure Chilled")
    assert cure in night.state.revealed(Challenge)
    night.open_scene(3)
    assert cure not in night.state.revealed(Challenge)


def test_a_cure_goes_when_the_gm_removes_its_condition(night, hessa):
    hessa.do("seek-cure", condition=condition(hessa))
    night.gm.do("remove", row=night.get(Condition))
    assert night.state.all(Challenge, name="Cure Chilled") == []


def test_a_cure_leaves_the_paper_with_its_character(night, hessa):
    hessa.do("seek-cure", condition=condition(hessa))
    night.set(hessa.character, standing="retired")
    assert "Cure Chilled" not in night.screen().select_one(".tales-paper").get_text()


def test_the_gm_begins_a_hidden_characters_cure_and_it_stays_hidden_once_finished(night, hessa):
    character, chill = hessa.character, condition(hessa)
    night.set(character, revealed=False)
    assert "Seek a cure" in night.gm.buttons()
    night.gm.do("seek-cure", character=character, condition=chill)
    night.gm.do("rule", row=night.get(Challenge, name="Cure Chilled"), dial="marked", by=3)
    assert night.state.all(Condition) == []
    assert "Chilled" not in night.screen().get_text()
