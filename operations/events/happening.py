"""What an event holds: a typed value that knows its audience, its effect and its words."""

import re
from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Any, ClassVar, TypeVar

import msgspec
from django_stubs_ext import StrOrPromise
from msgspec.structs import asdict, replace

from insurgency.rules import Position
from insurgency.rules.ruleset import Frozen
from operations.models import Event, Phase
from tribes.names import Names
from tribes.viewers import Audience

Moment = Annotated[datetime, msgspec.Meta(tz=True)]
KINDS: dict[str, type["Happening"]] = {}

# A field with one of these names holds the key of a tribe, a cell or an operation that the event is about.
_SUBJECTS = {"tribe": "tribe", "habitat": "tribe", "home": "tribe", "cell": "cell", "operation": "operation"}


class GameState(Frozen, frozen=True):
    """The state is all that the log decides. It results from applying each event that is not undone."""

    round: int = 0
    phase: Phase = Phase.INSURGENCY
    edition: int = 1
    position: Position = Position({}, {})
    capacity: int = 0
    ended: bool = False
    revealed: bool = False


class Happening(Frozen, frozen=True):
    """Subclass this in a subject's `happenings` module. The class's name and fields are a stored format."""

    # `RoundOpened` is stored as the kind "round-opened". A class that is renamed must spell out its old kind.
    kind: ClassVar[str]
    # A class that sets this only shares its fields with its subclasses, and is never stored itself.
    abstract: ClassVar[bool]
    audience: ClassVar[Audience] = Audience.ALL
    undoable: ClassVar[bool] = True
    # These fields hold a person's name, which is replaced when they delete their account.
    people: ClassVar[tuple[str, ...]] = ()
    # `sentence` is filled in from `placeholders`. An event that needs more overrides `words`.
    sentence: ClassVar[StrOrPromise | None] = None

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "kind" not in vars(cls):
            cls.kind = re.sub(r"\B(?=[A-Z])", "-", cls.__name__).lower()
        if "abstract" not in vars(cls) and KINDS.setdefault(cls.kind, cls) is not cls:
            raise TypeError(f"Two happenings are of the kind {cls.kind!r}.")

    def next_phase(self) -> Phase | None:
        """An event that changes only the phase returns it here, so that the position need not be loaded."""
        return None

    def apply(self, state: GameState) -> GameState:
        return replace(state, phase=phase) if (phase := self.next_phase()) else state

    def words(self, names: Names) -> str:
        """Return plain text in the active language."""
        if self.sentence is None:
            raise NotImplementedError
        return self.sentence % self.placeholders(names)

    def placeholders(self, names: Names) -> dict[str, Any]:
        """Return the fields, and the names of the `tribe`, `cell` and `operation` that they speak of."""
        return asdict(self) | {subject: getattr(names, subject)(key) for subject, key in self._subjects()}

    def tags(self) -> Iterable[str]:
        """Return any of `tribe:KEY`, `cell:KEY`, `operation:KEY`, `outcome:RESULT` and `outcome:lost`."""
        return [f"{subject}:{key}" for subject, key in self._subjects()]

    def _subjects(self) -> list[tuple[str, str]]:
        return [
            (_SUBJECTS[name], getattr(self, name)) for name in self.__struct_fields__ if name in _SUBJECTS
        ]


class Lasting(Happening, frozen=True):
    """What stays true when play is taken back, such as a player joining."""

    abstract: ClassVar = True
    undoable: ClassVar[bool] = False


H = TypeVar("H", bound=Happening)


def decode(kind: str, data: str) -> Happening:
    return msgspec.json.decode(data, type=KINDS[kind])


def read(event: Event) -> Happening:
    return decode(event.kind, event.data)


def columns(happening: Happening) -> dict[str, str]:
    tags = " ".join(sorted(set(happening.tags())))
    return {
        "kind": happening.kind,
        "data": msgspec.json.encode(happening).decode(),
        "tags": tags and f" {tags} ",
    }
