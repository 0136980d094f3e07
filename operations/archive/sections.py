"""How a subject with state outside the log joins the archive: `SECTIONS` in its `archived` module."""

import builtins
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Any, Generic, TypeVar

from django.db.models import Model

from tribes.models import Campaign

from ..subjects import subject_modules

T = TypeVar("T")


class Sight(StrEnum):
    """Whose copy an archive is. Only the first two can be imported."""

    WHOLE = "whole"
    GM = "gm"
    PLAYERS = "players"
    SPECTATORS = "spectators"


@dataclass(frozen=True)
class Section(Generic[T]):
    # Its key under `campaign.sections`, which is a stored format like `type`.
    name: str
    # What msgspec reads it as. Bound every length and number, since the file may be anyone's.
    type: builtins.type[T]
    # What this sight may see, with no database id or credential. None leaves the section out.
    dump: Callable[[Campaign, Sight], T | None]
    # Runs once the log is in and verified, if the archive has the section. It may raise `Refused`.
    load: Callable[[Campaign, T], None]
    models: tuple[builtins.type[Model], ...] = ()


@cache
def sections() -> dict[str, Section[Any]]:
    modules = subject_modules("archived")
    return {section.name: section for module in modules for section in getattr(module, "SECTIONS", ())}
