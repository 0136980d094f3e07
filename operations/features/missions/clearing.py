"""The table is cleared when a mission is over, and its scene comes back if the outcome is undone."""

from typing import Any

from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from insurgency.kits.combat.units import UnitStatus
from insurgency.kits.combat.upkeep import for_a_new_mission
from insurgency.kits.steps import Note
from operations.events.corrections import Undone
from operations.events.happening import decode
from operations.state.game import Game
from tribes.errors import Refused

from .happenings import MissionCleared, MissionStep
from .pieces import MissionSetting, Unit
from .table import rounds_with_a_log, table_of


def clear_table(game: Game) -> None:
    if not rounds_with_a_log(game.events()):
        return
    table = table_of(game.events(), game.number)
    if all(step.secret for step in table.steps):
        return
    characters, stage = {key: unit for key, unit in table.units.items() if not unit.hostile}, table.stage
    # With the combat kit off, a waiting hit cannot be seen or taken, so it is cleared with the scene.
    for hit in stage.encounter.hits if "combat" in stage.kits else ():
        if hit.unit in characters:
            words = _("A hit is waiting for %(name)s. Take it or drop it on the mission page first.")
            raise Refused("hit-waiting", words, name=characters[hit.unit].name)
    rested = {key: _rested(unit) for key, unit in characters.items()}
    kept = MissionSetting(stage.kits, armours=stage.armours, counted=stage.counted, skills=stage.skills)
    game.record(MissionCleared(rested, kept))


def _rested(unit: Unit) -> Unit:
    """Reset a unit for the next mission. A mech whose reactor is melting down is destroyed."""
    destroyed = unit.status.destroyed or bool(unit.sheet and unit.sheet.mech.meltdown)
    sheet = unit.sheet and replace(
        unit.sheet, mech=for_a_new_mission(unit.sheet.mech), traits=replace(unit.sheet.traits, smoke_used=0)
    )
    status = UnitStatus(unit.status.size, destroyed=destroyed)
    return Unit(unit.name, owner=unit.owner, status=status, sheet=sheet)


def bring_back_scene(game: Game) -> None:
    """Merge the steps taken since the table was cleared into the scene that an undo brings back.

    A step stores whole units, so those steps would otherwise overwrite the scene's units.
    """
    events, number = game.events(), game.number
    clearing = events.filter(kind=MissionCleared.kind, undone=True).last()
    if not clearing or events.filter(kind=Undone.kind, sequence__gt=clearing.sequence).count() != 1:
        return
    cleared = decode(clearing.kind, clearing.data)
    assert isinstance(cleared, MissionCleared)
    scene, now = table_of(events.filter(sequence__lt=clearing.sequence), number), table_of(events, number)
    units = {
        key: _with_changes(cleared.units[key], now.units.get(key, unit), unit)
        if key in cleared.units
        else unit
        for key, unit in scene.units.items()
    }
    changed: dict[str, Unit | None] = {key: unit for key, unit in units.items() if unit != now.units.get(key)}
    stage = replace(_with_changes(cleared.stage, now.stage, scene.stage), encounter=scene.stage.encounter)
    if changed or stage != now.stage:
        game.record(MissionStep((Note("scene-back"),), changed, stage))


def _with_changes(before: Any, after: Any, other: Any) -> Any:
    """Apply to `other` whatever changed from `before` to `after`."""
    if after in (before, other):
        return other
    if not all(isinstance(each, Struct) for each in (before, after, other)):
        return after
    parts = {
        name: [getattr(each, name) for each in (before, after, other)] for name in other.__struct_fields__
    }
    return replace(other, **{name: _with_changes(*values) for name, values in parts.items()})
