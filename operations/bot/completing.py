"""The suggestions that /order offers while it is typed. Each has a label, and an exact name to send."""

from collections.abc import Iterable
from contextlib import suppress

from django.utils.translation import gettext as _

from insurgency.rules import targets
from operations.features.by_post.order_text.lines import read_line
from operations.features.by_post.order_text.vocabulary import IDLE, Meaning, Vocabulary, exactly, fold
from operations.models.orders import WrittenOrder
from operations.reading.choices import risk_words, watcher_choices
from operations.reading.options import options, without
from operations.reading.plans import open_plan
from operations.state.scene import Scene
from tribes.errors import Refused
from tribes.figures import percent
from tribes.models import Role
from tribes.names import local

from .asking import Asker, Choices
from .labels import label, unlabelled
from .playing import odds_words, open_side

MOST_CHOICES = 25


def _matching(typed: str, choices: Iterable[tuple[str, Meaning]]) -> Choices:
    found = [(words, exactly(meaning)) for words, meaning in choices if fold(typed) in fold(words)]
    return found[:MOST_CHOICES]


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


def habitats(asker: Asker, typed: str) -> Choices:
    scene = asker.scene()
    open_side(scene)

    def words(key: str) -> str:
        band = scene.rules.band(insurgency := scene.position.tribes[key].insurgency)
        return label(scene.names.tribe(key), f"{local(band.name)} {insurgency}")

    return _matching(
        typed, ((words(key), Meaning("habitat", key)) for key in targets(scene.rules, scene.position))
    )


def operations(asker: Asker, typed: str, crew: str, habitat: str) -> Choices:
    """Suggest operations, with their odds once the cells and the habitat are known."""
    scene = asker.scene()
    side = open_side(scene)
    rest, so_far = open_plan(scene, side).legal, _so_far(scene, side, crew, habitat)
    if side == Role.GM:
        titles = {
            each.key: label(each.name, str(each.cost))
            for each in watcher_choices(scene, scene.watcher_side).offers
        }
    else:
        titles = {key: label(scene.names.operation(key)) for key in scene.rules.repertoire}
    if so_far:
        legal = options(
            scene,
            side,
            rest if side == Role.GM else without(rest, so_far.cells),
            so_far.cells,
            so_far.habitat,
        )
        titles = {
            order.type: label(
                titles[order.type], odds_words(percent(odds.success), risk_words(odds)) if odds else ""
            )
            for order, odds in legal
        }
    offered = [(words, Meaning("operation", key)) for key, words in titles.items()]
    return _matching(typed, [*offered, (_("No order"), IDLE)])


def _so_far(scene: Scene, side: Role, crew: str, habitat: str) -> WrittenOrder | None:
    """Read the cells and the habitat that are filled in already, as an order with no operation."""
    vocabulary = Vocabulary(scene, side)
    crew = unlabelled(scene, vocabulary, "cell", crew)
    habitat = unlabelled(scene, vocabulary, "habitat", habitat)
    with suppress(Refused):
        order = read_line(vocabulary, side, f"{crew}: {exactly(IDLE)}, {habitat}")
        if order.habitat and set(order.cells) <= scene.position.cells.keys():
            return order
    return None
