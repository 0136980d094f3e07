"""A tale is made from a round as it was reported to everyone, so these facts have no field for a secret."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.functional import cached_property

from insurgency.rules import Band, OperationReport, WatcherReport
from insurgency.rules.defaults import OPERATIONS, WATCHER_OPERATIONS
from operations.events import phases as h
from operations.events.corrections import Correction
from operations.events.happening import Happening
from operations.events.log import last_news
from operations.reading.changes import at_the_start
from tribes.names import Names

_STANDARD = {operation.name: operation for operation in OPERATIONS}
WATCHER_KINDS = {operation.name: operation.key for operation in WATCHER_OPERATIONS}

# The lines for each standard operation's success assume this gain.
_USUAL_GAIN = {
    "spreading-the-word": "stirred",
    "demonstration": "stirred",
    "purge": "hurt",
    "recruitment": "founded",
    "disinformation": "misled",
    "reconnaissance": "scouted",
    "pinpoint-attack": "hurt",
    "sabotage": "hurt",
    "assault": "hurt",
}


@dataclass(frozen=True)
class RoundFacts:
    number: int
    names: Names
    # `happenings` holds the round's public events that are in force, including `RecordsKept`.
    happenings: Sequence[Happening]
    # This is true if the round began with the Watchers broken, since the table chose to play on.
    afterwards: bool = False

    @cached_property
    def kept(self) -> h.RecordsKept:
        return next(each for each in self.happenings if isinstance(each, h.RecordsKept))

    @cached_property
    def operations(self) -> list[OperationReport]:
        return [each.report for each in self.happenings if isinstance(each, h.OperationReported)]

    @cached_property
    def watchers(self) -> list[WatcherReport]:
        seen = (each.report for each in self.happenings if isinstance(each, h.WatchersReported))
        return [report.beside(self.operations) for report in seen]

    @cached_property
    def notes(self) -> dict[str, str]:
        reported = (each for each in self.happenings if isinstance(each, h.OperationReported))
        return {each.report.order.id: each.note for each in reported if each.note}

    @cached_property
    def founded(self) -> dict[str, str]:
        return {recruit.order: recruit.cell for recruit in self.kept.recruits if recruit.cell}

    @property
    def seed(self) -> str:
        """The seed is the unrest dice, which are public and give each campaign its own order of lines."""
        return str(
            [r.faces for each in self.happenings if isinstance(each, h.UnrestRolled) for r in each.rolls]
        )

    @property
    def broken(self) -> bool:
        return isinstance(last_news(self.happenings), h.WatchersBroken)

    @property
    def mended(self) -> bool:
        return isinstance(last_news(self.happenings), h.WatchersMended)

    @property
    def corrected(self) -> bool:
        return any(isinstance(each, Correction) for each in self.happenings)

    @cached_property
    def gone(self) -> list[str]:
        before, after = self.kept.before.tribes, self.kept.after.tribes
        return [
            key for key in self.names.rules.valley if before[key].population and not after[key].population
        ]

    @cached_property
    def moods(self) -> dict[str, tuple[Band, Band]]:
        """Map each living tribe that changed its band to its bands before and after the round."""
        rules, start = self.names.rules, at_the_start(self.kept.before, list(self.happenings))
        bands = {
            key: (rules.band(start.tribes[key].insurgency), rules.band(tribe.insurgency))
            for key in rules.valley
            if (tribe := self.kept.after.tribes[key]).population
        }
        return {key: pair for key, pair in bands.items() if pair[0] != pair[1]}

    def deed_of(self, cell: str) -> str:
        """Say what a cell did and how that went, as `CellSpoke` keeps it. With no part, it is blank."""
        own = (report for report in self.operations if cell in report.order.cells)
        done = [f"{report.order.type} {report.order.habitat} {report.success}" for report in own]
        return " ".join([*done, "lost"] if cell in self.kept.lost else done)

    def kind(self, report: OperationReport) -> str:
        """Return the standard operation whose lines fit, or "other". Operations are matched by name."""
        standard = _STANDARD.get(self.names.operations[report.order.type].name)
        # The standard operations' lines are full of working machines.
        return standard.key if standard and not self.afterwards else "other"

    def gain(self, report: OperationReport) -> str:
        """A success's chief gain is read from its result, since house rules can change the effects."""
        operation = self.names.operations[report.order.type]
        if report.order.id in self.founded:
            return "founded"
        gains = {
            "no-room": operation.recruits,
            "scouted": operation.scouts,
            "misled": operation.disinforms,
            "hurt": report.hurt_watchers,
            "stirred": change_in("insurgency", report) > 0 and report.order.habitat not in self.gone,
            "grown": change_in("population", report) > 0,
            "calmed": change_in("insurgency", report) < 0,
        }
        usual = _USUAL_GAIN.get(self.kind(report), "")
        return usual if gains.get(usual) else next((gain for gain, so in gains.items() if so), "nothing")

    def went_as_usual(self, report: OperationReport) -> bool:
        return self.gain(report) == _USUAL_GAIN.get(self.kind(report))


def change_in(value: str, report: OperationReport | WatcherReport) -> int:
    return sum(effect.change for effect in report.effects if effect.value == value)
