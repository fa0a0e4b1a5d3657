from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.muncie.models import Character, Foe, Party
from tavern.handouts.models import Handout
from tavern.keeping.files import export_table, import_table
from tavern.play.frame import load_frame
from tavern.tables.models import Entry, Scene, Table
from tests.kit import Night
from tests.prep.kit import Page, complaints, run_action, soup, url


def test_a_table_added_in_the_admin_is_ready_to_play(night, gm):
    response = Page(gm, url(Table, "add")).save(name="Second night", game="muncie")
    table = Table.objects.get(name="Second night")
    state = load_frame(table.id).state
    assert (table.owner, response.url) == (night.table.owner, url(table))
    assert (state.gm_seat.name, state.one(Party).teamwork, state.scenes) == ("GM", 0, [])


def test_a_table_can_begin_with_the_starter_adventure(night, gm):
    Page(gm, url(Table, "add")).save(game="muncie", adventure="on")
    table = Table.objects.first()
    assert (table.name, table.tables_scene_set.count()) == ("The Last Slice", 3)


def test_renaming_a_table_keeps_its_lock_and_moves_its_revision_on(night, gm):
    page = Page(gm, url(night.table))
    night.gm.do("lock", locked=True)
    revision = night.state.table.revision
    page.save(name="Renamed")
    table = night.state.table
    assert (table.name, table.locked, table.revision) == ("Renamed", True, revision + 1)


def test_an_archived_table_is_out_of_the_lists_until_it_is_brought_back(night, gm):
    def foes_listed(**query):
        return len(soup(gm.get(url(Foe, "changelist", **query))).select("#result_list tbody tr"))

    run_action(gm, "archive", night.table)
    assert (foes_listed(), foes_listed(table=night.table.id)) == (0, 6)
    run_action(gm, "bring_back", night.table)
    assert foes_listed() == 6


def test_a_table_is_copied_as_a_fresh_start(night, gm):
    night.join("Bob")
    night.open_scene()
    run_action(gm, "copy_afresh", night.table)
    state = load_frame(Table.objects.exclude(pk=night.table.pk).get().id).state
    assert (len(state.scenes), state.scene, state.player_seats) == (3, None, [])


def test_deleting_a_table_asks_first_and_never_loads_its_journal(night, gm):
    other = Night("muncie")
    seat = night.gm.seat
    Entry.objects.bulk_create(Entry(table=night.table, seat=seat) for _ in range(50))
    with CaptureQueriesContext(connection) as queries:
        page = Page(gm, url(night.table, "delete"))
        statements = [query["sql"] for query in queries]
        assert "journal of 50 steps" in " ".join(page.html.get_text().split())
        assert Table.objects.count() == 2
    with CaptureQueriesContext(connection) as queries:
        page.save()
        statements += [query["sql"] for query in queries]
    assert not any('"tables_entry"."changes"' in statement for statement in statements)
    assert list(Table.objects.all()) == [other.table]
    assert not Character.objects.exclude(table=other.table).exists()


def test_renaming_a_seat_keeps_its_device_and_is_no_step_to_undo(night, gm):
    bob = night.join("Bob")
    Page(gm, url(bob.seat)).save(name="Robert")
    assert (bob.seat.name, night.log.next_undo) == ("Robert", None)


def test_two_seats_cannot_share_a_name(night, gm):
    night.join("Dave")
    assert "that name already" in complaints(
        Page(gm, url(night.join("Bob").seat)).send(name="dave")
    )


def test_a_new_scene_comes_after_the_last(night, gm):
    Page(gm, url(Scene, "add")).save(name="Epilogue")
    assert night.get(Scene, name="Epilogue").number == 4


def test_scenes_after_the_highest_number_come_last_and_their_table_still_imports(night, gm):
    night.set(night.state.scenes[0], number=9999, name="Finale")
    night.gm.do("add-scene", name="Encore")
    Page(gm, url(Scene, "add")).save(name="Epilogue")
    run_action(gm, "duplicate", night.get(Scene, name="Epilogue"))
    twin = import_table(export_table(night.table), night.table.owner)
    names = [scene.name for scene in load_frame(twin.id).state.scenes]
    assert names[-4:] == ["Finale", "Encore", "Epilogue", "Epilogue 2"]


def test_scenes_are_reordered_from_a_list_left_open(night, gm):
    first, second, third = night.state.scenes
    page = Page(gm, url(Scene, "changelist"))
    night.set(second, number=7)
    night.gm.do("remove", row=third)
    page.save(form__0__number=9, _save="Save")
    assert [(each.id, each.number) for each in night.state.scenes] == [
        (second.id, 7),
        (first.id, 9),
    ]


def test_a_copied_scene_brings_its_challenges_and_is_not_open_yet(night, gm):
    night.open_scene(2)
    other = Night("muncie", adventure=False)
    run_action(gm, "copy_to_table", night.state.scene, target=other.table.id)
    scene = other.get(Scene)
    assert (scene.name, scene.number, scene.opened) == ("The Dragon's Larder", 1, False)
    foes = [foe.name for foe in other.state.all(Foe, scene_id=scene.id)]
    assert foes == ["Kobold scullions", "Chef Grizzlegut"]


def test_add_another_stays_in_the_same_scene(night, gm):
    scene = night.state.scenes[1]
    response = Page(gm, url(Foe, "add")).save(name="Rats", scene=scene.id, _addanother="1")
    assert Page(gm, response.url).values["scene"] == [scene.id]


def test_with_several_tables_the_gm_is_asked_which(night, gm):
    other = Night("muncie", adventure=False)
    choices = [link.get_text() for link in soup(gm.get(url(Foe, "add"))).select(".choices a")]
    assert choices == [str(other.table), str(night.table)]


def test_a_handout_is_added_from_its_tables_page_and_listed_there(night, gm):
    def link(words):
        return soup(gm.get(url(night.table))).find("a", string=words)["href"]

    Page(gm, link("Add handout")).save(name="The menu")
    assert link("The menu") == url(night.get(Handout))


def test_a_tables_page_offers_to_archive_it_and_then_to_bring_it_back(night, gm):
    for words, archived in [("Archive", True), ("Bring back from the archive", False)]:
        button = soup(gm.get(url(night.table))).find("button", string=words)
        run_action(gm, button["value"], night.table)
        assert night.state.table.archived is archived


def test_a_tables_list_leads_back_to_the_table(night, gm):
    crumbs = soup(gm.get(url(Foe, "changelist", table=night.table.id))).select(".breadcrumbs a")
    assert crumbs[-1]["href"] == url(night.table)


def test_a_refused_form_opens_at_its_mistake(night, gm):
    page = soup(Page(gm, url(Foe, "add")).send(name="Rats", mooks=-1))
    assert [field["name"] for field in page.select("[autofocus]")] == ["mooks"]
    assert not page.select("script[src*=change_form]")
