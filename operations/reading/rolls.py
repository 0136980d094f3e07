from dataclasses import dataclass

from insurgency.rules import (
    DangerRoll,
    EffectRoll,
    OperationReport,
    Outcome,
    TribeEffect,
    WatcherOrder,
    WatcherRules,
)
from insurgency.rules.execution import raid_rolls
from insurgency.rules.symbols import watcher_sign
from operations.events.phases import (
    Executed,
    MissionDecided,
    PlansSealed,
    WatchersReported,
    WatchersSealed,
    noted_outcomes,
    whole_execution,
)


@dataclass(frozen=True)
class OperationCard:
    outcome: Outcome | OperationReport
    note: str
    mission_note: str
    typed: bool


@dataclass(frozen=True)
class WatcherCard:
    habitat: str
    name: str | None
    sign: str
    effects: tuple[EffectRoll | TribeEffect, ...]
    dangers: tuple[DangerRoll, ...]
    typed: bool
    note: str = ""
    abandoned_checkpoint: bool = False

    @property
    def lost(self) -> list[str]:
        return [cell for roll in self.dangers for cell in roll.lost]


def sealed_sign(sealed: WatchersSealed, order: WatcherOrder, rules: WatcherRules) -> str:
    """The seal keeps an operation's name, which gives a sign even to one that the rules have since lost."""
    known = rules.repertoire.get(order.type)
    return known.symbol if known else watcher_sign(sealed.titles[order.habitat])


class SecretRolls:
    """All that was rolled in a round, which only the GM may see."""

    def __init__(
        self,
        sealed: PlansSealed,
        watchers: WatchersSealed,
        executed: Executed,
        mission: MissionDecided | None,
        rules: WatcherRules,
    ) -> None:
        self.execution = whole_execution(executed, mission)
        cards = (OperationCard(*noted) for noted in noted_outcomes(sealed, executed, mission))
        self.operations = sorted(cards, key=lambda card: not card.outcome.order.is_mission)
        fallen = self.execution.fallen
        self.watchers = [
            WatcherCard(
                (habitat := outcome.order.habitat),
                watchers.titles[habitat],
                sealed_sign(watchers, outcome.order, rules),
                outcome.effects,
                raid_rolls(outcome.dangers, fallen),
                executed.typed,
                watchers.notes.get(habitat, ""),
            )
            for outcome in self.execution.watchers
        ]


def reported_watchers(reported: WatchersReported) -> WatcherCard:
    report = reported.report
    return WatcherCard(
        report.habitat,
        report.name,
        report.sign or watcher_sign(report.name),
        report.effects,
        report.dangers,
        reported.typed,
        "",
        report.abandoned_checkpoint,
    )
