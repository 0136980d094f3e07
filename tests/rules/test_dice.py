import hmac
from collections import Counter
from random import Random

import pytest

from insurgency.rules import (
    DEFAULT_RULESET,
    RandomDice,
    Refusal,
    RoundDice,
    ScriptedDice,
    SeededDice,
    dice_due,
    execute,
    seed_hash,
)

from .table import OPENING, order


@pytest.mark.parametrize("script", [{}, {"a": [1]}, {"a": [1, 2, 3]}, {"a": [0, 1]}, {"a": [6, 7]}])
def test_scripted_dice_refuse_any_but_the_faces_due(script):
    with pytest.raises(Refusal) as refused:
        ScriptedDice(script).roll("a", 2)
    assert (refused.value.code, refused.value.about["label"]) == ("wrong-dice", "a")


def test_anyone_with_the_seed_can_recompute_a_roll_however_long():
    stream = b"".join(hmac.digest(b"seed", b"a/success#%d" % block, "sha256") for block in range(3))
    assert SeededDice("seed").roll("a/success", 70) == tuple(b % 6 + 1 for b in stream if b < 252)[:70]


def test_seeded_dice_depend_on_seed_and_label_and_not_on_what_was_rolled_before():
    dice = SeededDice("seed")
    first = dice.roll("a", 20)
    assert dice.roll("b", 20) != first != SeededDice("other").roll("a", 20)
    assert dice.roll("a", 20) == first


@pytest.mark.parametrize("sides", [2, 3, 6, 10, 100, 256])
def test_each_face_of_a_seeded_die_stands_for_equally_many_bytes(sides, monkeypatch):
    # The unfair bytes come first, so that keeping any of them would tilt the count.
    monkeypatch.setattr(hmac, "digest", lambda *_: bytes(reversed(range(256))))
    each = 256 // sides
    faces = SeededDice("seed").roll("a", 2 * each * sides, sides)
    assert Counter(faces) == dict.fromkeys(range(1, sides + 1), 2 * each)


def test_a_die_too_large_for_a_byte_is_refused():
    with pytest.raises(ValueError, match="256 sides"):
        SeededDice("seed").roll("a", 1, 257)


@pytest.mark.parametrize(
    ("label", "seed"),
    [
        ("a/capacity", "secret"),
        ("watchers/dog/capacity", "secret"),
        ("a/success", "public"),
        ("unrest/capacity", "public"),
    ],
)
def test_the_seed_that_is_published_rolls_everything_but_capacity(label, seed):
    assert RoundDice("public", "secret").roll(label, 20) == SeededDice(seed).roll(label, 20)


def test_the_hash_of_a_seed_is_plain_sha256():
    assert seed_hash("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_random_dice_show_every_face_about_equally_often():
    counts = Counter(RandomDice(Random(1)).roll("a", 6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in counts.values())


def test_effect_dice_fall_due_only_once_a_success_is_typed_in():
    def due(typed):
        return dice_due(
            lambda dice: execute(DEFAULT_RULESET, OPENING, [order("assault", "ape")], [], dice), typed
        )

    danger = {"a/danger/reptile-1": [2] * 5}
    assert due({}) == {"a/success": 2, "a/danger/reptile-1": 5}
    assert due(danger | {"a/success": [1, 5]}) == {}
    assert due(danger | {"a/success": [1, 6]}) == {"a/capacity": 3, "a/insurgency": 1}
    with pytest.raises(Refusal):
        due({"a/success": [6]})
