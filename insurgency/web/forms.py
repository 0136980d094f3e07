import json
from hashlib import sha256
from typing import Any

from django import forms
from django.utils.text import normalize_newlines
from django.utils.translation import gettext as _


class ProseField(forms.CharField):
    """A field for text of several lines. A browser counts a line break as one character but sends two."""

    widget = forms.Textarea

    def to_python(self, value: Any) -> str | None:
        return super().to_python(value and normalize_newlines(value))


class LineField(forms.CharField):
    """A field for text of one line. Line breaks and runs of spaces become single spaces."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class EditForm(forms.Form):
    """A form that edits stored values, which are its `initial` ones even when it is bound.

    The form may have been open for days. So it saves only what its sender changed, and asks before replacing
    what was changed elsewhere meanwhile.
    """

    shown = forms.CharField(required=False, widget=forms.HiddenInput)

    def part_of(self, name: str) -> str:
        """Returns the field's group. Fields that make sense only together share one, and change as one."""
        return name

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "shown":
            return json.dumps({part: self._stored(names) for part, names in self._parts().items()})
        return super().get_initial_for_field(field, field_name)

    def full_clean(self) -> None:
        clashes = self._catch_up() if self.is_bound else []
        super().full_clean()
        if self.is_bound:
            self.cleaned_data.pop("shown", None)
        for name in clashes:
            self.add_error(
                name, _("This was changed elsewhere meanwhile. Save again to replace it with yours.")
            )
            if isinstance(now := self[name].initial, int):
                self.add_error(name, _("It is now %(value)s.") % {"value": now})

    def _catch_up(self) -> list[str]:
        """Takes the newer values where the sender changed nothing, and lists the fields that both did."""
        try:
            shown = dict(json.loads(self["shown"].data))
        except (TypeError, ValueError):
            return []
        data, clashes = {self.add_prefix(name): self[name].data for name in self.fields}, []
        data = dict(self.data.items()) | {name: sent for name, sent in data.items() if isinstance(sent, list)}
        for part, names in self._parts().items():
            sent, stored = self._digest({name: self[name].data for name in names}), self._stored(names)
            if shown.get(part, stored) == stored or sent == stored:
                continue
            if sent == shown[part]:
                data |= {self.add_prefix(name): self[name].initial for name in names}
            else:
                clashes.append(names[0])
        self.data = data | {self.add_prefix("shown"): self["shown"].initial}
        return clashes

    def _parts(self) -> dict[str, list[str]]:
        parts: dict[str, list[str]] = {}
        for name, field in self.fields.items():
            if not (name == "shown" or field.disabled):
                parts.setdefault(self.part_of(name), []).append(name)
        return parts

    def _stored(self, names: list[str]) -> str:
        return self._digest({name: self[name].initial for name in names})

    def _digest(self, values: dict[str, Any]) -> str:
        try:
            read = [self.fields[name].to_python(value) for name, value in values.items()]
        except forms.ValidationError:
            return ""
        return sha256(json.dumps(read, default=str).encode()).hexdigest()[:12]
