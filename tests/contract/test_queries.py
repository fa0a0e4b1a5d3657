"""The cost of an action or a page grows with the game's models, never with the party."""

from tavern.play.snapshot import state_models
from tests.bot.controls import usual_roll

#: The table, its seats and who plays whom.
PEOPLE = 3
#: Public entries, private ones, confided ones, the next undo and the next redo.
LOG = 5


def test_queries_do_not_grow_with_the_party(night, django_assert_num_queries):
    snapshot = PEOPLE + len(state_models(night.game))
    first = night.party(1)[0]
    night.open_scene()
    counts = []
    for newcomers in (0, 7):
        for number in range(newcomers):
            original = night.game.starter.READY_MADE[0].name
            night.join(f"Late {number}").do("take-copy", original=original, name=f"Twin {number}")

        # Finding the table, and checking that nobody wrote during the reading.
        with django_assert_num_queries(1 + snapshot + LOG + 1):
            drawn = first.client.get(night.url("regions/"), {"page": "phone"})
        url, data = usual_roll(drawn.json()["regions"]["rolls"])
        with django_assert_num_queries(100, exact=False) as queries:
            assert first.client.post(url, data).status_code == 302
        # How many rows are written depends on the dice. What is read does not.
        counts.append(sum(query["sql"].startswith("SELECT") for query in queries))
        night.undo()

    # Finding the table, and looking for the key.
    assert counts == [2 + 2 * snapshot + LOG] * 2
