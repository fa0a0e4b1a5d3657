from types import SimpleNamespace

from tavern import limits
from tavern.live import presence
from tavern.pages.viewers import Page, Viewer
from tavern.play.action import Visitor


def full_table(number):
    seats = [SimpleNamespace(id=f"seat {n}", device=f"phone{n}") for n in range(limits.SEATS)]
    return SimpleNamespace(table=SimpleNamespace(id=number), player_seats=seats)


def phones_at(state):
    return [Viewer(Page.PHONE, Visitor(seat.device, None), "") for seat in state.player_seats]


def test_everyone_in_a_hall_of_full_tables_shows_as_connected():
    hall = [full_table(-number) for number in range(1, 51)]
    for state in hall:
        presence.roll_call(state, phones_at(state))

    assert {len(presence.roll_call(state, [])) for state in hall} == {limits.SEATS}
