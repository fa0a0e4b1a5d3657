from django.contrib.auth.models import User

from games.muncie.models import Roll
from tavern import limits
from tavern.keeping.contents import kept_fields, take_out
from tavern.keeping.copies import fresh_copy, lasts
from tavern.prep.recording import recorded
from tavern.tables.models import Casting, Character, Picture, Scene, Seat, StateModel, Table
from tests.keeping.play import night_at, png


def as_prepared(table):
    """Each state row by its position, which a copy keeps, without the ids, which it does not."""
    return {
        (model, row["position"]): {
            name: value
            for name, value in row.items()
            if not (name in ("id", "picture") or name.endswith("_id"))
        }
        for model, rows in take_out(table).rows.items()
        if issubclass(model, StateModel)
        for row in rows
    }


def test_a_copy_is_the_table_as_it_stood_before_play(evening):
    before = as_prepared(evening.table)
    evening.play()
    played = as_prepared(evening.table)
    edits = evening.table.entries.filter(action="edit").exclude(standing="struck")
    edited = {name for entry in edits for change in entry.changes for name in change["after"] or ()}

    copy = fresh_copy(evening.table, evening.table.owner)

    after = as_prepared(copy)
    assert played != before
    for key, row in before.items():
        for name in row.keys() - edited:
            assert after[key][name] == row[name], (key, name)
    for model, _ in after.keys() - before.keys():
        owners = [each.related_model for each in kept_fields(model).values() if each.is_relation]
        assert lasts(model) or owners
    assert as_prepared(evening.table) == played
    assert png() in [bytes(each.data) for each in Picture.objects.filter(table=copy)]
    night_at(copy).gm.page()


def test_a_copy_has_no_players_no_journal_and_no_roll_in_progress(muncie):
    muncie.gm.do("lock", locked=True)
    assert muncie.state.all(Roll)

    copy = night_at(fresh_copy(muncie.table, User.objects.create_user("guest")))

    assert [seat.name for seat in copy.state.all(Seat)] == ["GM"]
    assert (copy.state.all(Casting), copy.state.all(Roll), copy.log.records) == ([], [], ())
    assert (copy.state.scene, copy.table.locked) == (None, False)
    assert copy.table.owner.username == "guest"
    assert copy.table.name == f"{muncie.table.name} (copy)"
    copy.party(3)[0].do("move", move="notice")


def test_what_the_gm_prepared_between_sessions_stays(muncie):
    character = muncie.players[0].character
    muncie.gm.do("rule", row=character, dial="away", to=True)
    muncie.gm.do("rule", row=character, dial="revealed", to="False")
    with recorded(muncie.table.id) as play:
        type(character).objects.filter(pk=character.pk).update(revealed=True, notes="Owes a favour")
        play.remove(play.state.scenes[-1])
        play.tell("Prepared.")
    muncie.gm.do("add-scene", name="A detour")
    muncie.join("Latecomer").do("take-copy", original=character.name, name="Twin")

    copy = night_at(fresh_copy(muncie.table, muncie.table.owner))

    fresh = copy.get(Character, name=character.name)
    assert (fresh.away, fresh.revealed, fresh.notes) == (False, True, "Owes a favour")
    assert [each.name for each in copy.state.scenes] == [each.name for each in muncie.state.scenes]
    assert not copy.get(Scene, name="A detour").opened
    assert copy.get(Character, name="Twin") in copy.state.free_characters


def test_a_scene_removed_in_play_comes_back_unless_play_also_made_it(muncie):
    names = [scene.name for scene in muncie.state.scenes]
    muncie.gm.do("remove", row=muncie.state.scene)
    muncie.gm.do("add-scene", name="A mistake")
    muncie.gm.do("remove", row=muncie.state.scene)

    copy = night_at(fresh_copy(muncie.table, muncie.table.owner))

    assert [scene.name for scene in copy.state.scenes] == names


def test_the_longest_name_still_fits(muncie):
    Table.objects.update(name="x" * limits.TITLE)
    assert len(fresh_copy(muncie.table, muncie.table.owner).name) == limits.TITLE
