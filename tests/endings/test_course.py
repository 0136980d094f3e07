import pytest

from insurgency.rules import Course
from operations.events.corrections import CellDestroyed, CellRestored
from operations.play.undoing import undo
from operations.state.game import Game
from operations.state.scene import Scene
from tests.support.cast import Table
from tribes.viewers import Viewer


def course(table):
    of_the_game = Game(table.campaign).course
    assert Scene(Viewer.seated(table.campaign.seats.get(pk=table.sam.pk))).course == of_the_game
    return of_the_game


@pytest.fixture
def alone(table):
    for cell, home in table.position.cells.items():
        if home:
            table.record(CellDestroyed("A trap", cell, home))
    table.play_round()
    table.play_round()
    return table


def test_the_course_counts_closed_rounds_and_goes_back_with_an_undo(alone):
    assert course(alone) == Course(2, 2)
    undo(alone.gm, "round", alone.campaign.step)
    assert course(alone) == Course(1, 1)


def test_a_cell_that_a_correction_brings_back_breaks_the_row(alone):
    alone.record(CellRestored("It got away", "badger-1", "badger"))
    assert course(alone) == Course(2, 0)
    alone.play_round()
    alone.record(CellDestroyed("A trap", "badger-1", "badger"))
    assert course(alone) == Course(3, 0)
    alone.play_round()
    assert course(alone) == Course(4, 1)


def test_rounds_played_elsewhere_count(db):
    assert course(Table(round_number=8)) == Course(7, 0)
