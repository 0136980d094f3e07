from fractions import Fraction
from random import Random

import pytest

from insurgency.rules import Roll
from insurgency.strategy.distribution import Gamble, sum_of
from insurgency.strategy.random_play import random_plan
from operations.features.advisors.warroom.outlook import MOST_BARS, OutlookSheet, Spread
from tests.planning.sheets import ask, change, correct, set_tribe, words
from tests.strategy.positions import RULES, some_position
from tests.support.pages import soup_of


def outlook_words(table, selector=".outlook"):
    return words(ask(table, "outlook"), selector)


def test_the_outlook_follows_the_plan_as_it_is_edited(planning):
    set_tribe(planning, "reptile", insurgency=38)
    planning.order("sabotage", "reptile", "reptile-1")
    # Three success dice and two danger dice; then a d6 has to bring 3.
    assert outlook_words(planning, ".losses li") == "0 69% 1 31%"
    assert "The chance of hurting them is 42% . On average they lose 2.9 Capacity" in outlook_words(planning)
    assert outlook_words(planning, ".rises li") == "Reptile needs 3 for “Divided” 28%"
    assert "cannot cost you every other cell" in outlook_words(planning)
    assert "leaves out the Watchers' plan" in outlook_words(planning)

    planning.order("purge", "badger", "badger-1")
    assert outlook_words(planning, ".losses li") == "0 58% 1 37% 2 5%"
    assert "losing every cell but your own is 5%" in outlook_words(planning, ".outlook .warning")


def test_a_safe_plan_says_so_without_empty_charts(planning):
    planning.order("reconnaissance", "dog", "players")
    page = ask(planning, "outlook")
    assert not soup_of(page).select(".bars")
    for sentence in ("No cell is at risk", "does not hurt", "lifts no tribe", "as if it were rolled"):
        assert sentence in words(page, ".outlook")


def test_an_order_that_will_be_dropped_is_left_out(planning):
    planning.order("assault", "dog", "reptile-1")
    planning.order("spreading-the-word", "badger", "badger-1")
    correct(planning, cells={"players": None, "badger-1": "badger"})
    assert "No cell is at risk" in outlook_words(planning)


def test_the_outlooks_one_line_comes_with_every_change(planning):
    set_tribe(planning, "reptile", insurgency=38)
    reply = change(planning, [{"type": "sabotage", "habitat": "reptile", "cells": ["reptile-1"]}]).json()
    assert reply["drawn"]["outlook"] == "On average: 2.9 damage, 0.3 cells lost"


def test_the_play_screen_does_without_plotly(planning):
    planning.order("sabotage", "reptile", "reptile-1")
    assert b"plotly" not in planning.get("player", "board").content


@pytest.mark.parametrize("cells", [2, 5, 25, 200])
def test_the_bars_are_few_and_hold_every_outcome(cells):
    position = some_position(RULES, cells, cells)
    sheet = OutlookSheet(RULES, position, random_plan(RULES, position, Random(cells)))
    for spread in (sheet.losses, sheet.damage):
        bars = spread.bars()
        assert len(bars) <= MOST_BARS
        assert float(sum(bar.chance for bar in bars)) == pytest.approx(1)
        assert max(bar.height for bar in bars) == 100


@pytest.mark.parametrize(
    ("gambles", "labels"),
    [
        ([Gamble(Fraction(1, 2), Roll(2))], "0 1–2 3–4 5–6 7–8 9–10 11–12"),
        ([Gamble(Fraction(1), Roll(4))], "≤8 9–11 12–14 15–17 18–20 21+"),
        ([Gamble(Fraction(1, 1000), Roll(1))], "0 1+"),
        ([Gamble(Fraction(1), Roll(-1))], "−6 −5 −4 −3 −2 −1"),
    ],
)
def test_a_bars_label_says_just_what_it_counts(gambles, labels):
    assert " ".join(bar.label for bar in Spread(sum_of(gambles)).bars()) == labels
