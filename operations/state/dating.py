"""Works out from which round adopted rules apply, since an undo can reopen an earlier round for them."""

from django.db.models import QuerySet
from django.utils.functional import cached_property
from msgspec.structs import replace

from operations.events.campaigns import Adoption
from operations.events.corrections import Undone
from operations.events.happening import Happening, read
from operations.models import Event, Phase


class Dating:
    def __init__(self, events: QuerySet[Event]) -> None:
        self.events = events

    @cached_property
    def _reopened(self) -> list[tuple[int, int]]:
        """List each undo's sequence number, and the first round that it left without a die rolled."""
        undos = ((event.sequence, read(event)) for event in self.events.filter(kind=Undone.kind))
        return [
            (sequence, undo.round + (undo.phase != Phase.INSURGENCY))
            for sequence, undo in undos
            if isinstance(undo, Undone)
        ]

    def corrected(self, happening: Happening, sequence: int) -> Happening:
        if not isinstance(happening, Adoption):
            return happening
        later = [number for place, number in self._reopened if place > sequence]
        return replace(happening, from_round=min([happening.from_round, *later]))
