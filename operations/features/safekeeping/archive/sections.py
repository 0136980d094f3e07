"""A section adds state that is kept outside the log to the archive."""

import builtins
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from insurgency.rules import Ruleset
from tribes.models import Campaign

from . import houserules, talk, team
from .document import Sight

T = TypeVar("T")


@dataclass(frozen=True)
class Section(Generic[T]):
    # msgspec reads the section as this type. Bound every length and number, as the file may be anyone's.
    type: builtins.type[T]
    # `dump` returns what a sight may see, with no database id or credential, or None for no section.
    dump: Callable[[Campaign, Sight], T | None]
    # `load` runs after the log is verified, if the archive has the section. It may raise `Refused`.
    load: Callable[[Campaign, T], None]


PICTURE = "valley_picture"
# The names are the keys under `campaign.sections`. They are a stored format, as the types are.
SECTIONS: dict[str, Section[Any]] = {
    "ruleset_draft": Section(Ruleset, houserules.dump_draft, houserules.load_draft),
    PICTURE: Section(houserules.ArchivedPicture, houserules.dump_picture, houserules.load_picture),
    "talk": Section(talk.Talk, talk.dump, talk.load),
    "team": Section(team.TeamRecord, team.dump, team.load),
}
