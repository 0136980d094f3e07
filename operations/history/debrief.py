"""Both sides' plans, round by round, once everything is revealed."""

from collections import defaultdict
from typing import Any

from django.core.paginator import Page, Paginator

from ..models import Event
from ..phases.happenings import PlansSealed
from ..phases.sheet import RoundSheet
from ..scene import Scene

ROUNDS_A_PAGE = 10


def debrief_page(scene: Scene, wanted: str | None) -> "tuple[Page[Any], list[RoundSheet]]":
    sealed = scene.events().filter(kind=PlansSealed.kind, undone=False).values_list("round", flat=True)
    page = Paginator(sealed, ROUNDS_A_PAGE).get_page(wanted)
    numbers = list(page)
    events: dict[int, list[Event]] = defaultdict(list)
    for event in scene.events().filter(round__in=numbers):
        events[event.round].append(event)
    return page, [RoundSheet(scene, number, events[number]) for number in numbers]
