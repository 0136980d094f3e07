"""The suggestions for /order and /vote. Each has a label, and an exact name to send."""

from collections.abc import Iterable
from contextlib import suppress

from django.utils.translation import gettext as _

from insurgency.rules import PLAYERS_CELL, targets
from operations.features.by_post.order_text.vocabulary import IDLE, Meaning, exactly, fold
from operations.reading.choices import risk_words, watcher_choices
from operations.reading.options import options, without
from operations.reading.plans import open_plan
from tribes.errors import Refused
from tribes.figures import percent
from tribes.models import Role
from tribes.names import local

from . import playing, team
from .answering import suggests
from .asking import Asker, Choices
from .labels import label
from .playing import odds_words, open_side, read_order

MOST_CHOICES = 25


def _matching(typed: str, choices: Iterable[tuple[str, Meaning]]) -> Choices:
    found = [(words, exactly(meaning)) for words, meaning in choices if fold(typed) in fold(words)]
    return found[:MOST_CHOICES]


@suggests(playing.order, "cells")
def cells(asker: Asker, typed: str) -> Choices:
    """Suggest cells, starting with those that have no order."""
    scene = asker.scene()
    if open_side(scene) == Role.GM:
        return []
    names, homes = scene.names, scene.position.cells
    busy = {cell: order for order in open_plan(scene, Role.PLAYER).legal for cell in order.cells}

    def words(key: str) -> str:
        home = names.tribe(home) if (home := homes[key]) else ""
        return label(names.cell(key), home, f"✓ {names.operation(busy[key].type)}" if key in busy else "")

    return _matching(
        typed, ((words(key), Meaning("cell", key)) for key in sorted(homes, key=busy.__contains__))
    )


@suggests(playing.order, "habitat")
@suggests(team.vote, "habitat")
def habitats(asker: Asker, typed: str) -> Choices:
    scene = asker.scene()
    open_side(scene)

    def words(key: str) -> str:
        band = scene.rules.band(insurgency := scene.position.tribes[key].insurgency)
        return label(scene.names.tribe(key), f"{local(band.name)} {insurgency}")

    return _matching(
        typed, ((words(key), Meaning("habitat", key)) for key in targets(scene.rules, scene.position))
    )


@suggests(playing.order, "operation", "cells", "habitat")
@suggests(team.vote, "operation", "habitat")
def operations(asker: Asker, typed: str, cells: str = PLAYERS_CELL, habitat: str = "") -> Choices:
    """Suggest operations, with their odds once the cells and the habitat are known."""
    scene = asker.scene()
    side = open_side(scene)
    if side == Role.GM:
        offers = watcher_choices(scene, scene.watcher_side).offers
        titles = {each.key: label(each.name, str(each.cost)) for each in offers}
    else:
        titles = {key: label(scene.names.operation(key)) for key in scene.rules.repertoire}
    with suppress(Refused):
        so_far = read_order(scene, side, cells, habitat, exactly(IDLE), "")
        if so_far.habitat and set(so_far.cells) <= scene.position.cells.keys():
            planned = open_plan(scene, side).legal
            rest = planned if side == Role.GM else without(planned, so_far.cells)
            titles = {
                order.type: label(
                    titles[order.type], odds_words(percent(odds.success), risk_words(odds)) if odds else ""
                )
                for order, odds in options(scene, side, rest, so_far.cells, so_far.habitat)
            }
    offered = [(words, Meaning("operation", key)) for key, words in titles.items()]
    return _matching(typed, [*offered, (_("No order"), IDLE)])
