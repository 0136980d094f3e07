from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from operations.events.phases import mission_words, watchers_words
from tribes.names import Names, local

from .changes import Changes
from .rolls import OperationCard, WatcherCard

_TERMS = {
    "lost": "losses",
    "founded": "cell",
    "triumph": "mission",
    "costly": "mission",
    "up": "mood",
    "down": "mood",
    "watchers": "watchers",
    "tally": "success-dice",
}


class Headline(NamedTuple):
    kind: Literal["lost", "founded", "triumph", "costly", "up", "down", "watchers", "tally"]
    words: str

    @property
    def term(self) -> str:
        """Name what the play screen explains when this headline is tapped."""
        return _TERMS[self.kind]


def headlines(
    names: Names, changes: Changes, operations: Sequence[OperationCard], watchers: Sequence[WatcherCard]
) -> list[Headline]:
    return [
        *_cells(names, changes),
        *(Headline(grade, mission_words(grade)) for card in operations if (grade := card.outcome.grade)),
        *_bands(changes),
        *(Headline("watchers", watchers_words(card.habitat, card.name, names)) for card in watchers),
        _tally(operations),
    ]


def _cells(names: Names, changes: Changes) -> Iterator[Headline]:
    if changes.lost:
        words = ngettext("%(cells)s did not come back.", "%(cells)s did not come back.", len(changes.lost))
        yield Headline("lost", words % {"cells": get_text_list(list(changes.lost), _("and"))})
    founded = [(recruit.cell, names.tribe(recruit.tribe)) for recruit in changes.founded if recruit.cell]
    if founded:
        # In the GM's preview a new cell has no name yet.
        named = [
            f"{names.cell(cell)} ({tribe})" if names.find_cell(cell) else tribe for cell, tribe in founded
        ]
        words = ngettext("A new cell: %(cells)s.", "%(count)s new cells: %(cells)s.", len(named))
        yield Headline("founded", words % {"count": len(named), "cells": ", ".join(named)})


def _bands(changes: Changes) -> Iterator[Headline]:
    for change in changes.tribes:
        before, after = change.before, change.after
        about = {
            "tribe": local(change.habitat.name),
            "old": local(before.band.name),
            "new": local(after.band.name),
        }
        if before.population and not after.population:
            yield Headline("lost", _("%(tribe)s: the tribe is gone.") % about)
        elif after.population and before.band != after.band:
            words = _("%(tribe)s: from “%(old)s” to “%(new)s”.") % about
            yield Headline("up" if after.band.lowest > before.band.lowest else "down", words)


def _tally(operations: Sequence[OperationCard]) -> Headline:
    if not operations:
        return Headline("tally", _("Every cell lies low this round."))
    count, won = len(operations), sum(bool(card.outcome.success) for card in operations)
    words = ngettext(
        "%(won)s of %(count)s operation succeeded.", "%(won)s of %(count)s operations succeeded.", count
    ) % {"won": won, "count": count}
    if any(getattr(card.outcome, "hurt_watchers", False) for card in operations):
        words += " " + _("The Watchers were hurt.")
    return Headline("tally", words)
