"""Key events for the GM's pages, and the fired ones' public text for everyone."""

from dataclasses import dataclass
from typing import get_args

from insurgency.rules.conditions import holds
from operations.reading.report import RoundReport
from operations.state import policy
from operations.state.scene import Entry, Scene
from tribes.conditions import clause_words

from .agenda import Item, State, agenda, facts_in
from .describe import effect_words
from .happenings import KeyEventFired, KeyEventFiredForGm


@dataclass(frozen=True)
class KeyEventCard:
    item: Item
    # Each clause is given in words, with whether it holds now.
    clauses: list[tuple[str, bool]]
    effects: list[str]
    matched: list[str]

    @property
    def can_wait_again(self) -> bool:
        return self.item.unfired and not all(met for _words, met in self.clauses)


def key_event_cards(scene: Scene, *states: State) -> list[KeyEventCard]:
    """Key events that need the GM come first. Without `states`, all but the deleted are listed."""
    if not policy.READ_GM_SECRETS(scene.viewer) or scene.watchers is None:
        return []
    order = states or [state for state in get_args(State) if state != "deleted"]
    items = [item for item in agenda(scene).values() if item.state in order]
    if not items:
        return []
    names, facts = scene.names, facts_in(scene, scene.watchers)
    return [
        KeyEventCard(
            item,
            [(clause_words(clause, names), holds([clause], facts)) for clause in item.event.condition],
            effect_words(item.event, names),
            [names.tribe(key) for key in item.matched],
        )
        for item in sorted(items, key=lambda item: order.index(item.state))
    ]


def recent_tidings(scene: Scene) -> list[Entry]:
    """List fired key events, newest first. Last round's stay up for players who have been away."""
    events = scene.events().filter(kind=KeyEventFired.kind, undone=False, round__gte=scene.number - 1)
    return [scene.entry(event, scene.names) for event in events.reverse()]


def due_key_events(scene: Scene) -> list[KeyEventCard]:
    return [] if scene.campaign.ended else key_event_cards(scene, "due")


def fired_in(report: RoundReport) -> dict[str, object]:
    return {"tidings": report.every(KeyEventFired), "fired": report.every(KeyEventFiredForGm)}
