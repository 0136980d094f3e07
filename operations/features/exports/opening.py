"""The post that opens a round in a forum: all that a player needs to write orders."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from insurgency.moments import moment_words
from insurgency.rules import PLAYERS_CELL, targets
from operations.events.phases import UnrestRolled
from operations.features.by_post.notices.wording import deadline_line
from operations.features.by_post.order_text.plans import write_plan
from operations.models.orders import WrittenOrder
from operations.reading.endings import public_gauges
from operations.state.scene import Scene
from tribes.figures import signed
from tribes.models import Role

from .posts import Post, title_of, tribe_table


def opening_post(scene: Scene) -> Post:
    unrest = scene.this_round(UnrestRolled)
    lead = [unrest.words(scene.names)] if unrest else []
    if scene.deadline:
        lead.append(deadline_line(moment_words(scene.deadline)))
    lists = [
        (_("Cells"), list(_cells(scene))),
        (_("Bonuses"), list(_bonuses(scene)) or [_("None this round.")]),
        (_("How to write orders"), list(_instructions(scene))),
    ]
    if gauges := public_gauges(scene):
        lists.insert(2, (_("Endings"), [gauge.words for gauge in gauges]))
    tribes = tribe_table(scene.names, scene.position)
    return Post(scene.number, title_of(scene, scene.number), lead, lists, [], tribes)


def _cells(scene: Scene) -> Iterator[str]:
    yield scene.names.cell(PLAYERS_CELL)
    for key in scene.rules.valley:
        if cells := [cell for cell, home in scene.position.cells.items() if home == key]:
            yield f"{scene.names.tribe(key)}: {scene.names.cell_list(cells)}"


def _bonuses(scene: Scene) -> Iterator[str]:
    rules, position = scene.rules, scene.position
    if position.disinformation:
        words = _("%(dice)s dice for one operation. Add “%(bonus)s” to its line.")
        yield words % {"dice": signed(rules.disinformation_dice), "bonus": _("Disinformation bonus")}
    for key in position.scouted:
        words = _("%(tribe)s is scouted: %(dice)s dice.")
        if rules.scouting_helps_one:
            words = _("%(tribe)s is scouted: %(dice)s dice for one operation. Add “%(bonus)s” to its line.")
        about = {"tribe": scene.names.tribe(key), "dice": signed(rules.scouting_dice)}
        yield words % (about | {"bonus": _("Reconnaissance bonus")})


def _instructions(scene: Scene) -> Iterator[str]:
    yield _("One order to a line: cells, operation and habitat, in any order. A note follows //.")
    operations = list(scene.rules.repertoire)
    for habitat in targets(scene.rules, scene.position)[:1]:
        example = WrittenOrder(operations[0], habitat, tuple(sorted(list(scene.position.cells)[-2:])))
        yield _("For example: %(order)s") % {"order": write_plan(scene, Role.PLAYER, [example]).strip()}
    yield _("The operations: %(names)s.") % {"names": ", ".join(map(scene.names.operation, operations))}
    if scene.has_gm:
        yield _("Keep them from the GM until the Watchers' plan is locked.")
