"""The book's turning points are the rounds that changed the most."""

from collections.abc import Sequence
from math import ceil

from .annals import Annal
from .chapters import Cause, summed

MOST, ROUNDS_FOR_EACH = 5, 3
# These weights are in points of Insurgency.
A_CELL_LOST, A_CELL_FOUNDED, A_KEY_EVENT, THE_WATCHERS_BREAK = 10, 5, 15, 50


def moves(annal: Annal) -> list[Cause]:
    """Sum up what each kind of operation did to each tribe's values, the weightiest first."""
    rolled = (cause for cause in annal.chapter.causes if cause.reason in ("operation", "watchers"))
    found = [cause for cause in summed(rolled) if cause.change and cause.measure != "capacity"]
    return sorted(found, key=lambda cause: -_points(annal, cause))


def _points(annal: Annal, move: Cause) -> float:
    """Population counts in percent of the tribe, so that a small tribe's loss weighs as it should."""
    tribe = annal.before.tribes.get(move.tribe)
    if move.measure == "population" and tribe:
        return 100 * abs(move.change) / max(tribe.population, abs(move.change))
    return abs(move.change)


def weight(annal: Annal, full_capacity: int | None) -> float:
    """Weigh a round. Unrest is left out, since nobody chose it. Capacity counts for those who may know it."""
    chapter = annal.chapter
    blows = sum(abs(cause.change) for cause in chapter.why("capacity") if cause.reason == "operation")
    return (
        sum(_points(annal, move) for move in moves(annal))
        + A_CELL_LOST * len(chapter.lost)
        + A_CELL_FOUNDED * len(chapter.founded)
        + A_KEY_EVENT * len(chapter.announcements)
        + THE_WATCHERS_BREAK * bool(chapter.news)
        + (100 * blows / full_capacity if full_capacity else 0)
    )


def turning_points(annals: Sequence[Annal], full_capacity: int | None) -> list[Annal]:
    """Choose the weightiest third of the rounds, at most five, and return them oldest first."""
    played = [annal for annal in annals if annal.chapter.closed]
    weights = {annal.number: weight(annal, full_capacity) for annal in played}
    ranked = sorted((each for each in played if weights[each.number]), key=lambda each: -weights[each.number])
    chosen = ranked[: min(MOST, ceil(len(played) / ROUNDS_FOR_EACH))]
    return sorted(chosen, key=lambda annal: annal.number)
