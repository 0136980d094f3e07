"""Corrections as they come from a form, which may have been open while the game moved on."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from insurgency.rules import Position, TribeState
from operations.state import policy
from operations.state.game import Game, acting
from tribes.errors import Refused
from tribes.models import Seat

from . import corrections

Values = Mapping[str, int]


def _stale() -> Refused:
    words = _("This has changed since the page was shown, so nothing was saved. Check it, then save again.")
    return Refused("stale", words)


def _require_tribe(game: Game, key: str) -> TribeState:
    if key not in game.rules.valley:
        raise Refused("unknown-habitat", _("There is no such tribe in the valley."))
    return game.position.tribes[key]


def tribe_values(position: Position, key: str) -> Values:
    return {
        "population": position.tribes[key].population,
        "insurgency": position.tribes[key].insurgency,
        "scouted": key in position.scouted,
        "abandoned": key in position.abandoned,
    }


def _settle(now: Values, shown: Values, wanted: Values) -> Values:
    """Return the values to store, unless the game has moved since the form compared `wanted` with `shown`."""
    if any(now[name] != value for name, value in shown.items()):
        raise _stale()
    if wanted == shown:
        raise Refused("nothing-changed", _("Nothing is changed yet. Enter the right value."))
    return {**now, **wanted}


def revise_tribe(seat: Seat, key: str, shown: Values, wanted: Values, reason: str) -> None:
    with acting(seat, policy.CORRECT) as game:
        _require_tribe(game, key)
        values = _settle(tribe_values(game.position, key), shown, wanted)
        corrections.correct_tribe(game, key, "population", values["population"], reason)
        corrections.correct_tribe(game, key, "insurgency", values["insurgency"], reason)
        corrections.correct_scouting(game, key, bool(values["scouted"]), reason)
        corrections.correct_checkpoint(game, key, bool(values["abandoned"]), reason)


def revise_disinformation(seat: Seat, shown: Values, wanted: Values, reason: str) -> None:
    with acting(seat, policy.CORRECT) as game:
        values = _settle({"disinformation": game.position.disinformation}, shown, wanted)
        corrections.correct_disinformation(game, bool(values["disinformation"]), reason)


def revise_capacity(seat: Seat, shown: Values, wanted: Values, reason: str) -> None:
    with acting(seat, policy.CORRECT_CAPACITY) as game:
        values = _settle({"capacity": game.capacity}, shown, wanted)
        corrections.correct_capacity(game, values["capacity"], reason)


def add_cell(seat: Seat, home: str, founded: int, reason: str) -> None:
    """`founded` is how many cells the tribe had ever had when the form was shown."""
    with acting(seat, policy.CORRECT) as game:
        if _require_tribe(game, home).founded != founded:
            raise _stale()
        corrections.add_cell(game, home, reason)


def destroy_cell(seat: Seat, key: str, reason: str) -> None:
    with acting(seat, policy.CORRECT) as game:
        corrections.destroy_cell(game, key, reason)


def restore_cell(seat: Seat, key: str, reason: str) -> None:
    with acting(seat, policy.CORRECT) as game:
        corrections.restore_cell(game, key, reason)
