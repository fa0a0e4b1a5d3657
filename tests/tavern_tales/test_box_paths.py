"""Players send anything that they could name, legal or not, and every box is watched."""

from collections import Counter
from contextlib import suppress

from django.db import transaction
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.tavern_tales.models import Challenge, Condition, Story, Tale, Track, Trait
from tavern.play.refusal import Refusal
from tests.tavern_tales.table import bad_tale, condition, good_tale, tell, track

PLAIN_PATHS = {
    ("empty", "marked"),
    ("marked", "empty"),
    ("marked", "lingering"),
    ("lingering", "permanent"),
}
CURE_LEVELS = {"lingering": 3, "permanent": 10}
TARGETS = {
    "clear": Track,
    "lose_resource": Track,
    "linger": Track,
    "escalate": Condition,
    "mark": Challenge,
}
OTHERS = {"seek-cure": Condition, "drop-track": Track, "use-trait": Trait}
EVERY_PATH = ("mark", "mark", "lose_resource", "clear", "linger", "escalate")


def census(state):
    """For each track, how many boxes of each kind it has."""
    tracks = {}
    for each in state.all(Track):
        held = [str(one.box) for one in state.all(Condition, track_id=each.id)]
        boxes = Counter(held, marked=each.marks, empty=each.size - each.marks - len(held))
        assert min(boxes.values()) >= 0
        tracks[each.id] = boxes
    return tracks


def attempt(night, player, deed, number, astray):
    """Aim at one of the rows that matter most; or, astray, at any row of that kind."""
    rows = night.state.all((TARGETS | OTHERS)[deed])
    near = [
        row
        for row in rows
        if getattr(row, "cures", None)
        or (row.holder_id == player.character.id and row.name not in ("Wits", "Endurance"))
    ]
    rows = rows if astray or not near else near
    row = rows[number % len(rows)] if rows else None
    if deed in OTHERS:
        level = (None, 2, 3, 9, 10)[number % 5]
        player.do(deed, level=level, **{OTHERS[deed]._meta.model_name: row})
    elif deed in ("clear", "mark"):
        tell(player, good_tale(player, approach="audacious"), deed, row)
    else:
        tell(player, bad_tale(player), deed, row)


def paths_taken(before, after, recovery):
    now = census(after)
    for track_id, was in census(before).items():
        if track_id not in now:
            assert was["lingering"] == was["permanent"] == 0
        elif was != now[track_id]:
            (left,), (entered,) = (was - now[track_id]).elements(), (now[track_id] - was).elements()
            if (left, entered) not in PLAIN_PATHS:
                (cure,) = [
                    each
                    for each in before.all(Challenge)
                    if each.cures
                    and each.cures.track_id == track_id
                    and not each.is_complete
                    and after.get(Challenge, each.id).is_complete
                ]
                assert (entered, cure.level >= CURE_LEVELS[left]) == ("empty", True)
                assert left == "lingering" or recovery
            yield left, entered


def test_no_run_of_players_actions_takes_a_box_along_a_forbidden_path(night, hessa):
    night.set(track(hessa), size=5, marks=1)
    hessa.do("seek-cure", condition=condition(hessa))
    scar = condition(hessa, "Scar", permanent=True)
    night.add(Challenge(name="A pilgrimage", level=10, marked=8, cures=scar))
    shield = night.add(Track(character=hessa.character, name="Shield", size=2, marks=1))
    night.add(Condition(track=shield, name="Cursed"))
    steps = st.tuples(st.sampled_from([*TARGETS, *OTHERS]), st.integers(0, 59), st.booleans())
    seen = set()

    @settings(max_examples=25)
    @example(True, [(deed, 0, False) for deed in EVERY_PATH])
    @given(st.booleans(), st.lists(steps, min_size=6, max_size=12))
    def run(recovery, run_of_steps):
        with transaction.atomic():
            night.set(night.get(Story), recovery=recovery)
            for step in run_of_steps:
                before = night.state
                with suppress(Refusal):
                    attempt(night, hessa, *step)
                seen.update(paths_taken(before, night.state, recovery))
                Tale.objects.all().delete()
            transaction.set_rollback(True)

    run()
    assert seen == PLAIN_PATHS | {("lingering", "empty"), ("permanent", "empty")}
