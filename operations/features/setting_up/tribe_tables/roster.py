"""What a list of tribes must be like, whether it was read from a table or typed into the form."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from insurgency.rules import DEFAULT_RULESET
from insurgency.rules.ruleset import MAX_CELLS, MAX_INSURGENCY, MAX_POPULATION
from tribes.habitats import default_habitat

LONGEST_NAME = 60


class TribeFigures(Struct, frozen=True):
    name: str
    population: Annotated[int, Meta(ge=0, le=MAX_POPULATION)]
    insurgency: Annotated[int, Meta(ge=0, le=MAX_INSURGENCY)]
    cells: Annotated[int, Meta(ge=0, le=MAX_CELLS)] = 0


def name_trouble(name: str) -> str | None:
    if not name:
        return _("The tribe has no name.")
    if len(name) > LONGEST_NAME:
        return _("A tribe's name can have up to %(limit)s characters.") % {"limit": LONGEST_NAME}
    return None


def identity(name: str) -> str:
    """A default tribe has one identity in every language, so "Hunde" is the same as "Dog"."""
    default = default_habitat(name)
    return default.key if default else name.casefold()


def repeats(names: Iterable[str]) -> Iterator[tuple[int, int]]:
    """Yield the index of each repeated name, with the index of its first occurrence."""
    seen: dict[str, int] = {}
    for index, name in enumerate(names):
        first = seen.setdefault(identity(name), index)
        if name and first != index:
            yield index, first


def cells_trouble(tribes: Iterable[TribeFigures]) -> str | None:
    cells = sum(tribe.cells for tribe in tribes)
    if cells <= MAX_CELLS:
        return None
    return _("The tribes start with %(cells)s cells, and the limit is %(limit)s.") % {
        "cells": cells,
        "limit": MAX_CELLS,
    }


def crowding_notes(tribes: Sequence[TribeFigures]) -> list[str]:
    note = _(
        "%(name)s: more cells (%(cells)s) than the Population supports (%(limit)s). "
        "They stay, but the tribe cannot gain another."
    )
    return [
        note % {"name": tribe.name, "cells": tribe.cells, "limit": limit}
        for tribe in tribes
        if tribe.cells > (limit := DEFAULT_RULESET.rules.cell_limit(tribe.population))
    ]
