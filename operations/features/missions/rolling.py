"""A plain roll into the mission's log, for the ways in that have no page."""

from typing import NamedTuple

from insurgency.rules import Faces
from operations.state import policy
from operations.state.game import acting
from tribes.errors import Refused
from tribes.models import Seat

from .happenings import Noted
from .services import Invalid, act
from .table import table_of


class Rolled(NamedTuple):
    notation: str
    label: str
    faces: Faces
    total: int


def roll_dice(seat: Seat, notation: str) -> Rolled:
    with acting(seat, policy.PLAY_MISSION) as game:
        try:
            act(seat, "roll", "", {"notation": notation}, table_of(game.events(), game.number).seen)
        except Invalid as invalid:
            raise Refused("not-dice", invalid.words) from None
        step = table_of(game.events(), game.number).log[-1].happening
        assert isinstance(step, Noted)
        about = step.notes[0].about
        return Rolled(str(about["notation"]), str(about["text"]), step.notes[0].faces, int(about["total"]))
