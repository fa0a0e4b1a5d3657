def test_the_adventure_carries_on_after_an_improvised_scene(night):
    night.open_scene(1)
    night.gm.do("add-scene", name="A detour")
    assert night.state.next_scene.name == "The attic"


def test_a_roll_after_the_end_starts_the_next_session(night, ann):
    night.gm.do("end-session")
    ann.do("kick")
    assert (night.state.stage.session, night.state.stage.session_over) == (2, False)
    assert not night.screen().select(".cover")


def test_undoing_a_scene_brings_the_latest_roll_back(night, ann):
    ann.do("kick")
    night.open_scene()
    night.undo()
    assert night.screen().select(".roll")


def test_a_table_option_leaves_the_lobby_up(night):
    night.gm.do("rule", row=night.state.stage, dial="daylight", to=True)
    assert night.screen().select(".lobby")


def test_a_new_scene_is_offered_the_setting_of_the_open_one(night):
    night.gm.do("add-scene", setting="The cellar")
    assert night.gm.page("ask/add-scene/").select_one("[name=setting]")["value"] == "The cellar"


def test_a_phone_says_that_the_session_has_ended(night, ann):
    night.gm.do("end-session")
    assert "Session 1 has ended" in ann.page().select_one('[data-region="now"]').text
