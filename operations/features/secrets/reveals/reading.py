"""What the players have been told, and what the GM could tell them."""

from collections.abc import Iterable
from dataclasses import dataclass

from insurgency.rules import targets
from operations.events.corrections import Undone
from operations.events.log import are_broken
from operations.events.reveals import (
    REVEALS,
    CapacityRevealed,
    LevelRevealed,
    PlanRevealed,
    Reveal,
    WatcherOperationRevealed,
)
from operations.state.scene import Entry, Scene
from tribes.names import Names, local

from .disclosure import disclose


@dataclass
class ToldSecret:
    reveal: Reveal
    names: Names
    round: int
    # If play was taken back after the reveal, the revealed Capacity may never come about.
    before_undo: bool = False

    @property
    def subject(self) -> tuple[str | int, ...]:
        """A later finding on the same subject replaces this one."""
        if isinstance(self.reveal, PlanRevealed):
            return ("plan", self.round, self.reveal.habitat)
        if isinstance(self.reveal, WatcherOperationRevealed):
            return ("operation", self.reveal.name)
        return ("capacity",)

    @property
    def words(self) -> str:
        return self.reveal.words(self.names)

    @property
    def effects(self) -> list[str]:
        if isinstance(self.reveal, WatcherOperationRevealed):
            return self.reveal.effects(self.names.rules)
        return []


@dataclass(frozen=True)
class SecretOnOffer:
    secret: str
    name: str
    detail: str
    told: bool


def findings(log: Iterable[Entry]) -> list[ToldSecret]:
    found: list[ToldSecret] = []
    for entry in log:
        if isinstance(entry.happening, Reveal):
            found.append(ToldSecret(entry.happening, entry.names, entry.round))
        elif isinstance(entry.happening, Undone):
            for finding in found:
                if finding.subject == ("capacity",) and finding.round >= entry.happening.round:
                    finding.before_undo = True
    return found


def intelligence(scene: Scene) -> list[ToldSecret]:
    """Return the newest finding on each subject, without the plans of rounds that are over."""
    events = scene.events().filter(kind__in=[kind.kind for kind in (*REVEALS, Undone)])
    newest = {found.subject: found for found in findings(scene.entry(e, scene.names) for e in events)}
    word = newest.get(("capacity",))
    if (
        word
        and word.reveal in (CapacityRevealed(0), LevelRevealed("broken"))
        and not are_broken(scene.events())
    ):
        del newest[word.subject]
    current = (
        found for found in newest.values() if found.subject[0] != "plan" or found.round >= scene.number
    )
    return sorted(current, key=lambda found: ("plan", "capacity", "operation").index(str(found.subject[0])))


def revealed_plans(scene: Scene) -> list[str]:
    return [shown.words(scene.names) for shown in scene.all_this_round(PlanRevealed)]


def operations_on_offer(scene: Scene, known: list[ToldSecret]) -> list[SecretOnOffer]:
    told = {finding.reveal for finding in known}
    return [
        SecretOnOffer(
            secret := f"operation:{key}", local(operation.name), "", disclose(scene, secret) in told
        )
        for key, operation in scene.watcher_side.rules.repertoire.items()
    ]


def plans_on_offer(scene: Scene) -> list[SecretOnOffer]:
    titles = {key: local(operation.name) for key, operation in scene.watcher_side.rules.repertoire.items()}
    planned = {draft.habitat: titles.get(draft.type, draft.type) for draft in scene.watcher_drafts}
    return [
        SecretOnOffer(
            f"plan:{key}", scene.names.tribe(key), planned.get(key, ""), key in scene.revealed_habitats
        )
        for key in (targets(scene.rules, scene.position) if scene.planning_is_open else ())
    ]
