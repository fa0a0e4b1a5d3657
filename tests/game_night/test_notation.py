from contextlib import suppress
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from tavern.dice.tapes import Tape, TypedTape, write_faces
from tavern.tray.notation import BadNotation, parse


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("2d6+1", "3,4", 8),
        ("1D20 + 4", "11", 15),
        ("d6", "5", 5),
        ("9+2d6", "1,2", 12),
        ("1d20+-5", "3", -2),
        ("1d20 - -5", "3", 8),
        ("1d20−5", "12", 7),
        ("1d20 – 5", "12", 7),
        ("\u00a02 d 6\t+ 1\n", "6,6", 13),
        ("２ｄ６＋１", "2,2", 5),
        ("d%", "100", 100),
        ("2D%", "7,50", 57),
        ("4d6kh3", "1,6,3,3", 12),
        ("4d6k3", "1,6,3,3", 12),
        ("4d6dl1", "2,2,5,6", 13),
        ("4d6dl", "2,2,5,6", 13),
        ("4d6dh1", "2,2,5,6", 9),
        ("2d20kl", "17,4", 4),
        ("2d20kh1+3", "17", 20),
        ("1d20-1d4+2d6-1", "10;4;1,2", 8),
        ("-d4", "3", -3),
    ],
)
def test_dice_read_as_people_type_them(typed, faces, total):
    assert parse(typed).roll(TypedTape(faces)).total == total


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "no dice"),
        ("7", "no dice"),
        ("2d", "“d” is not dice notation"),
        ("2d6+", "“+” is not dice notation"),
        ("2d6 3", "before “3”"),
        ("2d6 1d8", "before “1d8”"),
        ("2d6d8", "before “d8”"),
        ("2d6*2", "“*2”"),
        ("2d6!", "“!”"),
        ("2d6²", "“²”"),
        ("1.5d6", "“.5d6”"),
        ("4dF", "“df”"),
        ("d6+++1", "“+++1”"),
        ("0d6", "at least one die"),
        ("d1", "from 2 to 1000 sides"),
        ("d1001", "from 2 to 1000 sides"),
        ("2d6kh3", "cannot keep 3"),
        ("2d6kh0", "cannot keep 0"),
        ("2d6dl2", "cannot drop 2"),
        ("60d6+41d4", "at most 100 dice"),
        ("9" * 90 + "d6", "at most 100 dice"),
        ("d6+10000", "at most 9999"),
        ("d6+" * 100_000, "at most 100 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_anything_else_is_an_error_that_names_its_cause(typed, cause):
    with pytest.raises(BadNotation) as error:
        parse(typed)
    assert cause in str(error.value)


PIECES = [*"dD%+-− 0123468", "kh", "kl", "dl", "dh", "k", "d6", "d20", "+d", "100", "٣", "²", "\0"]


@settings(max_examples=1500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_is_refused_or_rolls_within_its_bounds_and_reads_back_the_same(typed):
    notation = None
    with suppress(BadNotation):
        notation = parse(typed)
    if notation:
        ends = [sorted((h.sign * h.kept, h.sign * h.kept * h.sides)) for h in notation.handfuls]
        lowest, highest = (sum(end) + notation.bonus for end in zip(*ends, strict=True))
        assert lowest <= notation.roll(Tape()).total <= highest
        assert parse(str(notation)) == notation


@settings(max_examples=200)
@given(st.data())
def test_a_written_roll_totals_what_its_kept_faces_add_up_to(data):
    text, throws, expected = "", [], 0
    for _ in range(data.draw(st.integers(1, 4))):
        sides = data.draw(st.sampled_from([2, 6, 20, 1000]))
        faces = data.draw(st.lists(st.integers(1, sides), min_size=2, max_size=8))
        n, rising = data.draw(st.integers(1, len(faces) - 1)), sorted(faces)
        choices = {"": rising, f"kh{n}": rising[-n:], f"kl{n}": rising[:n]}
        choices |= {f"dl{n}": rising[n:], f"dh{n}": rising[:-n]}
        choice, sign = data.draw(st.sampled_from(list(choices))), data.draw(st.sampled_from("+-"))
        text += f" {sign} {len(faces)}d{sides}{choice}"
        throws.append(faces)
        expected += int(f"{sign}{sum(choices[choice])}")
    assert parse(text).roll(TypedTape(write_faces(throws))).total == expected


def roll(*arguments):
    printed = StringIO()
    call_command("roll", *arguments, stdout=printed)
    return printed.getvalue()


def test_the_command_prints_the_total_last():
    assert roll("4d6dl1+d4", "-", "20", "--faces", "6,1,5,4,2") == (
        "4d6kh3+1d4-20: [6 (1) 5 4] [2] = -3\n"
    )
    assert 3 <= int(roll("3d6").split()[-1]) <= 18


@pytest.mark.parametrize(
    ("faces", "cause"),
    [("3", "takes 2 faces, not 1"), ("1,2,3", "not 3"), ("1,7", "cannot show 7"), ("a", "number")],
)
def test_the_command_refuses_faces_that_do_not_fit(faces, cause):
    with pytest.raises(CommandError, match=cause):
        roll("2d6", "--faces", faces)
