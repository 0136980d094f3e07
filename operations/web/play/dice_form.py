"""The dice form, in stages. It keeps no state: every reply carries all the faces typed so far."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from django.core.exceptions import ValidationError

from insurgency.rules import Faces
from operations.reading.throws import Asker, Subject, Throw, walk

from .faces import MAX_TYPED, read_faces


@dataclass(frozen=True)
class Slot:
    throw: Throw
    text: str = ""
    faces: Faces = ()
    error: str = ""


class DiceForm:
    """A stage opens only when all earlier ones are right, since their faces decide what it asks for."""

    def __init__(self, ask: Asker, sent: Mapping[str, str]) -> None:
        stages, self.faces = walk(ask, lambda throw: _slot(throw, sent.get(throw.label)).faces)
        self.stages = [[_slot(throw, sent.get(throw.label)) for throw in stage] for stage in stages]
        self.complete = all(slot.faces for slot in self.slots)
        shown = {slot.throw.label for slot in self.slots}
        # Later faces are kept while an earlier mistake is mended. Only a throw's field has a / in its name.
        self.set_aside = {
            name: text[:MAX_TYPED]
            for name, text in sent.items()
            if not self.complete and text and "/" in name and name not in shown
        }

    @property
    def slots(self) -> list[Slot]:
        return [slot for stage in self.stages for slot in stage]

    @property
    def mistakes(self) -> int:
        return sum(bool(slot.error) for slot in self.slots)

    @property
    def next_up(self) -> Slot | None:
        return next((slot for slot in self.slots if not slot.faces), None)

    @property
    def grouped(self) -> list[list[tuple[Subject, list[Slot]]]]:
        return [
            [(subject, list(slots)) for subject, slots in groupby(stage, lambda slot: slot.throw.subject)]
            for stage in self.stages
        ]


def _slot(throw: Throw, text: str | None) -> Slot:
    if text is None:
        # This throw is asked for the first time, so leaving it out was no mistake.
        return Slot(throw)
    try:
        return Slot(throw, text, read_faces(text, throw.count))
    except ValidationError as error:
        return Slot(throw, text[:MAX_TYPED], error=error.messages[0])
