"""The throws that a phase asks for, each in words."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from django.utils.translation import gettext as _

from insurgency.rules import (
    Danger,
    DangerRoll,
    Dice,
    EffectRoll,
    Execution,
    Faces,
    Habitat,
    Outcome,
    Pool,
    Ruleset,
    Unrest,
    Verdict,
    decide_mission,
    dice_due,
    execute,
    roll_unrest,
)
from insurgency.rules.execution import is_graded
from operations.events.phases import Executed, PlansSealed, WatchersSealed
from operations.models import Phase
from operations.state import policy
from operations.state.scene import Scene
from tribes.describe import RESULTS
from tribes.figures import signed
from tribes.names import Names, local

T = TypeVar("T")


@dataclass(frozen=True)
class Subject:
    """A throw's subject is an operation of either side. Unrest has a blank subject."""

    key: str = ""
    title: str = ""
    habitat: Habitat | None = None
    cells: str = ""
    side: Literal["resistance", "watchers"] = "resistance"


@dataclass(frozen=True)
class Throw:
    label: str
    count: int
    subject: Subject
    name: str
    sum: str = ""
    marks: Literal["success", "danger", "plain"] = "plain"
    habitat: Habitat | None = None


# An asker takes the faces so far, and returns the further throws that are sure to be due.
Asker = Callable[[Mapping[str, Faces]], list[Throw]]


def walk(ask: Asker, read: Callable[[Throw], Faces]) -> tuple[list[list[Throw]], dict[str, Faces]]:
    """Read throws stage by stage until one lacks its faces. Return the stages and the faces so far."""
    stages: list[list[Throw]] = []
    faces: dict[str, Faces] = {}
    while (not stages or all(each.label in faces for each in stages[-1])) and (due := ask(faces)):
        stages.append(due)
        faces |= {throw.label: found for throw in due if (found := read(throw))}
    return stages, faces


def real_dice_due(scene: Scene, verdict: Verdict | None = None) -> Asker | None:
    """Find the dice that this viewer must now roll by hand. A mission's dice depend on its `verdict`."""
    if not (scene.is_running and scene.rolls_by_hand()):
        return None
    if scene.phase == Phase.INSURGENCY:
        return unrest_throws(scene)
    # Only the GM rolls in later phases, whose pools would give the Watchers' plan away.
    if not policy.READ_GM_SECRETS(scene.viewer):
        return None
    if scene.phase == Phase.EXECUTION:
        return execution_throws(scene)
    return mission_throws(scene, verdict) if verdict else None


def unrest_throws(scene: Scene) -> Asker:
    def describe(rolls: Iterable[Unrest]) -> Iterator[Throw]:
        for roll in rolls:
            words = _("Insurgency %(value)s") % {"value": roll.before}
            if roll.tribe in scene.position.abandoned:
                words += " · " + _("Checkpoint abandoned")
            habitat = scene.names.habitats[roll.tribe]
            name = scene.names.tribe(roll.tribe)
            yield Throw(roll.label, len(roll.faces), Subject(), name, words, habitat=habitat)

    return _asker(lambda dice: roll_unrest(scene.rules, scene.position, dice), describe)


def execution_throws(scene: Scene) -> Asker:
    ruleset, names = _ruleset(scene), scene.names
    sealed, watchers = scene.earlier(PlansSealed), scene.earlier(WatchersSealed)

    def describe(execution: Execution) -> Iterator[Throw]:
        for outcome in execution.outcomes:
            yield from _operation(outcome, names)
        for deployed in execution.watchers:
            key = deployed.order.habitat
            subject = Subject(
                f"watchers/{key}", local(watchers.titles[key]), names.habitats[key], "", "watchers"
            )
            yield from _risks_and_effects(subject, deployed.dangers, deployed.effects, names)

    return _asker(
        lambda dice: execute(ruleset, sealed.position, sealed.orders, watchers.orders, dice), describe
    )


def mission_throws(scene: Scene, verdict: Verdict) -> Asker:
    ruleset, executed = _ruleset(scene), scene.earlier(Executed)
    return _asker(
        lambda dice: decide_mission(ruleset, executed.execution, verdict, dice),
        lambda outcome: _operation(outcome, scene.names),
    )


def _ruleset(scene: Scene) -> Ruleset:
    return Ruleset(scene.rules, scene.watcher_side.rules)


def _asker(step: Callable[[Dice], T], describe: Callable[[T], Iterable[Throw]]) -> Asker:
    def ask(typed: Mapping[str, Faces]) -> list[Throw]:
        # The trial run that counts the dice also shows what each is for.
        trial: list[T] = []
        due = dice_due(lambda dice: trial.append(step(dice)), typed)
        return [throw for throw in describe(trial[0]) if throw.label in due]

    return ask


def _operation(outcome: Outcome, names: Names) -> Iterator[Throw]:
    order = outcome.order
    subject = Subject(
        order.id, names.operation(order.type), names.habitats[order.habitat], names.cell_list(order.cells)
    )
    yield Throw(outcome.label, len(outcome.faces), subject, _("Success dice"), _pool(outcome.pool), "success")
    for throw in _risks_and_effects(subject, outcome.dangers, outcome.effects, names):
        if outcome.grade and is_graded(throw.label):
            words = throw.sum if throw.marks == "plain" else ""
            throw = replace(throw, name=f"{RESULTS[outcome.grade]} · {throw.name}", sum=words)
        yield throw


def _risks_and_effects(
    subject: Subject, risks: Iterable[DangerRoll], effects: Iterable[EffectRoll], names: Names
) -> Iterator[Throw]:
    for risk in risks:
        name = _("Danger for %(cells)s") % {"cells": names.cell_list(risk.danger.cells)}
        yield Throw(risk.label, len(risk.faces), subject, name, _danger(risk.danger), "danger")
    for effect in effects:
        value = {"insurgency": _("Insurgency"), "population": _("Population"), "capacity": _("Capacity")}
        words = _("The operation's effect. Type the faces as they fell; the app does the sums.")
        yield Throw(effect.label, len(effect.faces), subject, value[effect.value], words)


def _pool(pool: Pool) -> str:
    terms = {
        _("mood"): pool.band,
        _("further cells"): pool.joint,
        _("Reconnaissance"): pool.scouting,
        _("Disinformation"): pool.disinformation,
        _("Watchers"): pool.watchers,
    }
    raised = ", " + _("raised to the minimum of 1") if pool.dice != pool.sum else ""
    return _sum(pool.operation, terms) + raised


def _danger(danger: Danger) -> str:
    return _sum(danger.operation, {_("distance"): danger.distance, _("Watchers"): danger.watchers})


def _sum(base: int, terms: dict[str, int]) -> str:
    parts = [f"{base} {_('operation')}", *(f"{signed(dice)} {why}" for why, dice in terms.items() if dice)]
    return f"{' '.join(parts)} = {base + sum(terms.values())}"
