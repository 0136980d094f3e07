"""The history as tables for a spreadsheet, as far as the viewer may know it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from insurgency.rules import TribeEffect
from operations.features.story.history.chapters import Timeline
from operations.features.story.history.lives import lives
from operations.reading.changes import tribe_values
from operations.state import policy
from operations.state.scene import Scene
from tribes.describe import RESULTS, result_of
from tribes.figures import signed
from tribes.names import local
from tribes.viewers import Viewer

Row = Sequence[str | int | None]


class Dataset(NamedTuple):
    title: StrOrPromise
    # The first row holds the headings.
    rows: Callable[[Scene, Timeline], Iterator[Row]]
    secret: bool = False


def _tribes(scene: Scene, past: Timeline) -> Iterator[Row]:
    yield _("Round"), _("Tribe"), _("Population"), _("Insurgency"), _("Mood"), _("Cells"), _("Cell limit")
    for chapter in past.chapters:
        names = scene.names_in(max(chapter.round, past.opening.round + 1))
        values = tribe_values(names, chapter.position)
        for key in names.rules.valley:
            if tribe := values.get(key):
                figures = tribe.population, tribe.insurgency, local(tribe.band.name), tribe.cells, tribe.limit
                yield chapter.round, names.tribe(key), *figures


def _changes(effects: tuple[TribeEffect, ...]) -> list[int]:
    return [sum(e.change for e in effects if e.value == value) for value in ("insurgency", "population")]


def _operations(scene: Scene, past: Timeline) -> Iterator[Row]:
    outcome = _("Outcome"), _("Insurgency"), _("Population"), _("Cells lost")
    yield _("Round"), _("Operation"), _("Habitat"), _("Cells"), _("Success dice"), *outcome
    for chapter in past.rounds:
        names = scene.names_in(chapter.round)
        for report in chapter.operations:
            order = report.order
            yield (
                chapter.round,
                names.operation(order.type),
                names.tribe(order.habitat),
                names.cell_list(order.cells),
                None if report.played else report.pool.dice,
                str(RESULTS[result_of(report)]),
                *_changes(report.effects),
                names.cell_list(report.lost),
            )


def _watchers(scene: Scene, past: Timeline) -> Iterator[Row]:
    yield _("Round"), _("Operation"), _("Habitat"), _("Insurgency"), _("Population"), _("Cells lost")
    for chapter in past.rounds:
        names = scene.names_in(chapter.round)
        for seen in chapter.deployed:
            title, lost = local(seen.name) if seen.name else _("Unseen work"), names.cell_list(seen.lost)
            yield chapter.round, title, names.tribe(seen.habitat), *_changes(seen.effects), lost


def _cells(scene: Scene, past: Timeline) -> Iterator[Row]:
    yield _("Cell"), _("Tribe"), _("Founded in round"), _("Lost in round"), _("Operations"), _("Successes")
    for life in lives(past).values():
        rounds = life.founding.round, life.end.round if life.end else None
        yield (
            scene.names.cell(life.cell),
            scene.names.tribe(life.home),
            *rounds,
            life.operations,
            life.successes,
        )


def _capacity(scene: Scene, past: Timeline) -> Iterator[Row]:
    yield _("Round"), _("Capacity"), _("Why it moved")
    for chapter in past.chapters:
        why = (f"{cause.words(scene.names)} {signed(cause.change)}" for cause in chapter.why("capacity"))
        yield chapter.round, chapter.capacity, ", ".join(why)


DATASETS = {
    "tribes": Dataset(gettext_lazy("The tribes"), _tribes),
    "operations": Dataset(gettext_lazy("Operations"), _operations),
    "watchers": Dataset(gettext_lazy("The Watchers"), _watchers),
    "cells": Dataset(gettext_lazy("Cells"), _cells),
    "capacity": Dataset(gettext_lazy("Capacity"), _capacity, secret=True),
}


def datasets_for(viewer: Viewer) -> dict[str, Dataset]:
    return {key: sheet for key, sheet in DATASETS.items() if policy.READ_WATCHERS(viewer) or not sheet.secret}
