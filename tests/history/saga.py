"""A short campaign whose every die is known, so that pages can be checked against sums done by hand."""

from contextlib import contextmanager
from unittest.mock import patch

from insurgency.rules import RoundDice
from operations.play.campaigns import end_campaign, reveal_everything


@contextmanager
def loaded(**faces):
    """Every die shows 2, except those whose label holds one of these words."""

    def roll(_dice, label, count, sides=6):
        return (next((face for word, face in faces.items() if word in label), 2),) * count

    with patch.object(RoundDice, "roll", roll):
        yield


def play_saga(table):
    """Round 1: Thistle recruits Bramble among the rabbits. Round 2: Ember falls in a failed assault."""
    with loaded(success=6):
        table.roll_unrest()
        table.order("sabotage", "rabbit", "players", note="Through the sluice")
        table.order("recruitment", "rabbit", "badger-1")
        table.watch("informers", "cat", note="The cat owes us")
        table.play_round()
    with loaded(danger=1):
        table.play_round(("assault", "reptile", "reptile-1"))
    return table


def reveal(table):
    end_campaign(table.gm)
    reveal_everything(table.gm)
