"""The GM's sheet for the next evening. It knows the Resistance's plan only from the seal."""

from typing import NamedTuple

from insurgency.rules import WatcherOperationType
from insurgency.rules.conditions import holds
from operations.events.log import are_broken
from operations.events.phases import PlansSealed, WatchersSealed
from operations.features.missions.reading.briefing import briefing_of
from operations.features.secrets.keyevents.agenda import agenda, facts_in
from operations.features.secrets.keyevents.definition import KeyEvent
from operations.features.secrets.keyevents.reading import due_key_events
from operations.features.secrets.keyevents.starters import starters
from operations.models import Phase
from operations.reading.report import RoundReport
from operations.state.scene import Scene

from .tale.facts import WATCHER_KINDS
from .tale.lore import Local, Lore, Place, lore_of
from .tale.phrasebook import phrasebook
from .tale.reading.tales import coming_tale, tale_of
from .tale.voice import Cast, Voice


class MissionSite(NamedTuple):
    place: Place
    locals: list[Local]
    # The GM reads these words aloud as the mission begins.
    words: str


class Rumour(NamedTuple):
    habitat: str
    operation: WatcherOperationType
    words: str


class Omen(NamedTuple):
    event: KeyEvent
    # `starter` names the ready-made key event behind this omen, and is blank for one of the GM's own.
    starter: str = ""


class Evening:
    def __init__(self, scene: Scene) -> None:
        self.title, self.paragraphs = _newest_tale(scene)
        self.is_sealed = scene.this_round(PlansSealed) is not None
        self.briefing = briefing_of(scene)
        self.setting = _setting(scene, self.briefing.order.habitat) if self.briefing else None
        self.rumours = _rumours(scene)
        self.omens = _omens(scene)


def _newest_tale(scene: Scene) -> tuple[str, list[str]]:
    tale = tale_of(scene, scene.number)
    # A round's own tale would give its rolls away while the mission is still to be played.
    if tale is None and scene.phase == Phase.RECORDS:
        tale = coming_tale(RoundReport(scene, scene.number))
    if tale := tale or tale_of(scene, scene.number - 1):
        return tale.title, tale.paragraphs
    book = phrasebook()
    return book.word("prologue.title"), book.pools["prologue.paragraphs"]


def _setting(scene: Scene, habitat: str) -> MissionSite:
    lore = lore_of(scene.rules.valley[habitat])
    place, people = _whereabouts(lore, scene.number)
    voice = Voice(phrasebook().afterwards() if are_broken(scene.events()) else phrasebook(), "evening")
    return MissionSite(
        place, people, voice.read(voice.draw("arrival", _cast(lore, scene.number)), scene.number)
    )


def _rumours(scene: Scene) -> list[Rumour]:
    sealed, repertoire = scene.this_round(WatchersSealed), scene.watcher_side.rules.repertoire
    orders = sealed.orders if sealed else [draft.order for draft in scene.watcher_drafts]
    planned = {order.habitat: repertoire.get(order.type) for order in orders}
    voice, rumours = Voice(phrasebook(), "evening"), []
    for key, habitat in scene.rules.valley.items():
        if (operation := planned.get(key)) and not operation.seen:
            pool = f"rumour.{WATCHER_KINDS.get(operation.name)}"
            # A tribe's places take turns by round. The offset gives the rumour another place than the
            # mission's.
            cast = _cast(lore_of(habitat), scene.number + 2)
            draw = voice.draw(pool if pool in voice.book.pools else "rumour.other", cast)
            rumours.append(Rumour(key, operation, voice.read(draw, scene.number)))
    return rumours


def _whereabouts(lore: Lore, turn: int) -> tuple[Place, list[Local]]:
    """A tribe's places and locals take turns. The locals shift after each lap, so that new pairings arise."""
    lap, place = divmod(turn, len(lore.places))
    return lore.places[place], [lore.locals[(turn + lap + step) % len(lore.locals)] for step in (0, 1)]


def _cast(lore: Lore, turn: int) -> Cast:
    place, (first, second) = _whereabouts(lore, turn)
    return Cast({"at": place.at, "local": first.name, "other": second.name})


def _omens(scene: Scene) -> list[Omen]:
    """List the GM's own omens that are due, and the gravest starter that holds and is not yet taken."""
    omens = [Omen(card.item.event) for card in due_key_events(scene) if _is_omen(card.item.event)]
    if are_broken(scene.events()):
        # The ready-made omens all foretell the Watchers' fall, so none fits once they are broken.
        return omens
    facts = facts_in(scene, scene.watcher_side)
    holding = [
        Omen(event, key)
        for key, event in starters().items()
        if _is_omen(event) and holds(event.condition, facts)
    ]
    taken = {item.event.condition for item in agenda(scene).values()}
    return omens + [omen for omen in holding[-1:] if omen.event.condition not in taken]


def _is_omen(event: KeyEvent) -> bool:
    return not event.ends_campaign and any(
        clause.measure in ("capacity", "capacity-share") and clause.comparison == "at-most"
        for clause in event.condition
    )
