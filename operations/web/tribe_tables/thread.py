"""The list of the tables that were found, where the GM corrects a round or drops a table."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import msgspec
from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from operations.features.setting_up.tribe_tables.finding import MAX_TABLES
from operations.features.setting_up.tribe_tables.judging import TribeTable
from operations.features.setting_up.tribe_tables.reading import LastTable, reading_from
from operations.features.setting_up.tribe_tables.thread import doubts, last_of
from tribes.models.campaigns import MAX_ROUND

_Carried = Annotated[list[TribeTable], msgspec.Meta(max_length=MAX_TABLES)]


class TableForm(forms.Form):
    round = forms.IntegerField(label=_("Round"), min_value=1, max_value=MAX_ROUND, required=False)
    drop = forms.BooleanField(label=_("Leave out"), required=False)

    def applied_to(self, table: TribeTable) -> TribeTable:
        """A table that lacks its headings has nothing to keep, and stays as it is."""
        if not self.is_valid() or not (table.drafts or table.problems):
            return table
        return replace(table, round=self.cleaned_data["round"], dropped=self.cleaned_data["drop"])


class Thread:
    """The tables travel in a hidden field, since a browser does not send a chosen file a second time."""

    def __init__(self, shown: Sequence[TribeTable], data: Mapping[str, Any] | None = None) -> None:
        """`shown` is what the page was drawn from, and `data` what the GM made of it."""
        self.forms = [
            TableForm(
                data or {f"table-{index}-round": table.round, f"table-{index}-drop": table.dropped},
                prefix=f"table-{index}",
            )
            for index, table in enumerate(shown)
        ]
        self.tables = [form.applied_to(table) for table, form in zip(shown, self.forms, strict=True)]
        if (last_shown := last_of(shown)) is not None and last_of(self.tables) is None:
            self.tables[last_shown] = shown[last_shown]
            self.forms[last_shown].add_error("drop", gettext("At least one table must be kept."))
        self.last = last_of(self.tables)
        for index, words in doubts(self.tables):
            unnamed = self.tables[index].round is None and not self.tables[index].problems
            self.forms[index].add_error(
                "round", gettext("Give this table its round, or leave it out.") if unnamed else words
            )
        self.has_another_last = self.last != last_shown
        self.has_moved = self.last is not None and (
            self.has_another_last or self.tables[self.last].round != shown[self.last].round
        )

    @classmethod
    def posted(cls, data: Mapping[str, Any]) -> "Thread":
        """Bad data raises `msgspec.DecodeError`. A page with one table has no list, and so no choices."""
        shown = msgspec.json.decode(data.get("tables") or "[]", type=_Carried)
        return cls(shown, data if len(shown) > 1 else None)

    @property
    def carried(self) -> str:
        return msgspec.json.encode(self.tables).decode()

    @property
    def rows(self) -> list[tuple[TribeTable, TableForm, bool]]:
        return [(table, self.forms[index], index == self.last) for index, table in enumerate(self.tables)]

    @property
    def reading(self) -> LastTable | None:
        return None if self.last is None else reading_from(self.tables)

    def is_valid(self) -> bool:
        return not any(form.errors for form in self.forms)
