"""Forms built from settings, in which each value shows its origin and can be reset."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Generic, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from insurgency.rules import Roll
from insurgency.web.forms import LineField
from operations.features.setting_up.houserules.values import Fact, Part, Setting
from tribes.figures import written
from tribes.names import local, local_spellings

Data = Mapping[str, Any] | None


def _as_typed(setting: Setting, value: Any) -> Any:
    if isinstance(value, Roll):
        return written(value)
    return local(value) if setting.path in ("name", "description") else value


class PartForm(forms.Form, Generic[Part]):
    """This form edits some settings of one part of a ruleset. `reset` in the data names one to reset."""

    def __init__(
        self, data: Data, settings: Sequence[Setting], part: Part, default: Part | None, **options: Any
    ) -> None:
        super().__init__(None if data is None else dict(data.items()), **options)
        self.settings, self.part, self.default = settings, part, default
        for setting in settings:
            self.fields[setting.name] = setting.field(label=setting.label, help_text=setting.help)
            if not self.empty_permitted:
                self.initial[setting.name] = _as_typed(setting, setting.read(part))
            if default and self.data.get("reset") == self.add_prefix(setting.name):
                value = _as_typed(setting, setting.read(default))
                self.data = {**self.data, self.add_prefix(setting.name): value}

    def applied_to(self, part: Part) -> Part:
        for setting in self.settings:
            value = self.cleaned_data[setting.name]
            if isinstance(self.fields[setting.name], LineField):
                # A default text is stored in English, whichever language the form showed it in.
                known = (setting.read(each) for each in (self.part, self.default) if each)
                value = next((text for text in known if value in local_spellings(text)), value)
            part = setting.write(part, value)
        return part

    def controls(
        self, settings: Sequence[Setting] | None = None
    ) -> list[tuple[forms.BoundField, Fact | None]]:
        """Pair each field with its fact. A part that the GM made has no defaults, and so no facts."""
        return [
            (self[setting.name], setting.fact(self.part, self.default) if self.default else None)
            for setting in (self.settings if settings is None else settings)
        ]

    def offer(self, setting: Setting, choices: list[tuple[str, Any]]) -> None:
        cast(forms.ChoiceField, self.fields[setting.name]).choices = choices


class Rows(Generic[Part]):
    """The rows hold a form for each row of a table, and blank forms for adding rows."""

    def __init__(
        self,
        data: Data,
        settings: Sequence[Setting],
        rows: Sequence[tuple[Part, Part | None]],
        blank: Part,
        room: int,
    ) -> None:
        row_form = partial(PartForm, data, settings, use_required_attribute=False)
        self.kept = [row_form(row, default, prefix=f"row{n}") for n, (row, default) in enumerate(rows)]
        self.new = [row_form(blank, None, prefix=f"new{n}", empty_permitted=True) for n in range(room)]
        for form in self.kept:
            form.fields["remove"] = forms.BooleanField(label=_("Remove"), required=False)

    def _filled(self) -> list[PartForm[Part]]:
        kept = [form for form in self.kept if not form["remove"].data]
        return kept + [form for form in self.new if form.has_changed()]

    def is_valid(self) -> bool:
        return all(form.is_valid() for form in self._filled())

    def rows(self) -> list[Part]:
        return [form.applied_to(form.part) for form in self._filled()]


class RulesetFileForm(forms.Form):
    file = forms.FileField(
        label=_("Ruleset file"),
        help_text=_("A file that was saved from a campaign's house rules, up to 1 MB."),
        widget=forms.FileInput(attrs={"accept": ".json,application/json"}),
    )


class PictureForm(forms.Form):
    picture = forms.FileField(
        label=_("Picture of the valley"),
        help_text=_("A photo, a scan or a drawing, up to 50 MB."),
        # Safari converts a HEIC photo to the first type listed, unless the list has HEIC or `image/*`.
        widget=forms.FileInput(
            attrs={"accept": "image/jpeg,image/png,image/webp,image/gif,image/avif,image/tiff"}
        ),
    )
