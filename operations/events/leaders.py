from collections.abc import Iterable
from typing import ClassVar

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tribes.names import Names
from tribes.viewers import Audience

from .happening import Happening, Lasting


class CellsLed(Lasting, frozen=True):
    """The player in seat number `seat` leads these cells from now on. An undo does not change that."""

    people: ClassVar = ("name", "giver")
    seat: int
    name: str
    cells: tuple[str, ...]
    # The giver is blank if the cells were shared out or taken up.
    giver: str = ""

    def words(self, names: Names) -> str:
        sentence = (
            _("%(giver)s hands the lead of %(cells)s to %(name)s.")
            if self.giver
            else _("%(name)s takes the lead of %(cells)s.")
        )
        return sentence % {"giver": self.giver, "name": self.name, "cells": names.cell_list(self.cells)}

    def tags(self) -> Iterable[str]:
        return (f"cell:{cell}" for cell in self.cells)


class NewCellsLed(CellsLed, frozen=True):
    """Newly founded cells get their first leader. This is undone along with their founding."""

    undoable: ClassVar = True


class LeadersDropped(Lasting, frozen=True):
    sentence: ClassVar = gettext_lazy("From now on, the cells have no leaders.")


class MissionChosen(Happening, frozen=True):
    """The choice of mission is logged only once the seal has opened the plan to everyone."""

    people: ClassVar = ("name", "voters")
    name: str
    operation: str
    habitat: str
    # The voters are the others who took part. How each of them voted stays the players' secret.
    voters: tuple[str, ...] = ()

    def words(self, names: Names) -> str:
        words = _("The players follow the proposal of %(name)s: %(operation)s in the %(tribe)s habitat.")
        words %= self.placeholders(names)
        if self.voters:
            voted = ngettext("%(names)s also had a say.", "%(names)s also had a say.", len(self.voters))
            words += " " + voted % {"names": get_text_list(list(self.voters), _("and"))}
        return words


class PartReopened(Happening, frozen=True):
    """A teammate has changed these seats' part of the plan. The event exists only to send a notice."""

    audience: ClassVar = Audience.NOBODY
    seats: tuple[int, ...]


LEADING_KINDS = (CellsLed.kind, NewCellsLed.kind, LeadersDropped.kind)
