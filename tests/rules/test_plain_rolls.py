import pytest

from insurgency.rules import Refusal
from insurgency.rules.notation import parse_dice


@pytest.mark.parametrize(
    ("typed", "faces", "shown", "total", "label"),
    [
        ("3d6", [(1, 2, 3)], "3d6", 6, ""),
        ("2T6", [(1, 2)], "2d6", 3, ""),
        ("9+2d6", [(1, 2)], "2d6+9", 12, ""),
        ("D20+5+D6", [(11,), (2,)], "1d20+1d6+5", 18, ""),
        ("1d20 - 1d6", [(11,), (2,)], "1d20-1d6", 9, ""),
        ("1d20 − 2", [(11,)], "1d20-2", 9, ""),
        ("d66", [(4, 1)], "d66", 41, ""),
        ("W666", [(6, 2, 5)], "d666", 625, ""),
        ("2d66", [(1, 1), (2, 3)], "d66+d66", 34, ""),
        ("d%", [(100,)], "1d100", 100, ""),
        ("4d6kh3", [(1, 6, 3, 4)], "4d6kh3", 13, ""),
        ("2d20KL1", [(17, 4)], "2d20kl1", 4, ""),
        ("2d6 for the fence", [(1, 2)], "2d6", 3, "for the fence"),
        ("2d6+1: Zaun 2", [(1, 2)], "2d6+1", 4, "Zaun 2"),
        ("d20 - to hit", [(7,)], "1d20", 7, "to hit"),
    ],
)
def test_a_plain_roll_is_read_as_people_type_it(typed, faces, shown, total, label):
    plain = parse_dice(typed)
    assert [term.count for term in plain.terms] == [len(each) for each in faces]
    assert (str(plain), plain.total(faces), plain.label) == (shown, total, label)


def test_a_d66_is_made_of_six_sided_dice():
    assert [term.sides for term in parse_dice("d66").terms] == [6]


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("2d6 x 2", "not-dice"),
        ("2d6 * 2", "not-dice"),
        ("2d6 +", "not-dice"),
        ("2d6 3", "not-dice"),
        ("d20 d6", "not-dice"),
        ("2d6+1,5", "not-dice"),
        ("2d6!", "not-dice"),
        ("30d6+30d6", "too-many-dice"),
        ("2d6kh3", "cannot-keep"),
        ("d1", "no-such-die"),
    ],
)
def test_a_slip_is_refused_and_not_taken_for_a_label(typed, code):
    with pytest.raises(Refusal) as refused:
        parse_dice(typed)
    assert refused.value.code == code


def test_a_label_may_begin_with_an_ordinal():
    assert (str(roll := parse_dice("1d20+5 2nd shot")), roll.label) == ("1d20+5", "2nd shot")
