from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict

from insurgency.web.forms import EditForm, LineField
from operations.features.story.tale.happenings import MAX_EPITAPH, MAX_LINE, MAX_TITLE, Wording
from operations.features.story.tale.reading.parts import CellPart

MAX_TAKE = 1_000_000

_line = partial(LineField, required=False, widget=forms.Textarea({"rows": 4}))


class WordingForm(forms.Form):
    """The GM's form for one passage. With `take`, it asks for a dealt line in place of any text."""

    step = forms.IntegerField(widget=forms.HiddenInput)
    key = forms.CharField(widget=forms.HiddenInput)
    take = forms.IntegerField(required=False, min_value=0, max_value=MAX_TAKE)
    text = _line(max_length=MAX_LINE)

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        if self.cleaned_data.get("key") == "title" and len(text) > MAX_TITLE:
            raise forms.ValidationError(
                gettext("A title has up to %(limit)s characters.") % {"limit": MAX_TITLE}
            )
        return text

    @property
    def wording(self) -> Wording:
        take = self.cleaned_data["take"]
        return Wording(self.cleaned_data["text"]) if take is None else Wording(take=take)


class CellWordsForm(EditForm):
    line = _line(
        label=_("The cell's line"),
        max_length=MAX_LINE,
        help_text=_("It takes the place of the line above. Leave it empty to keep that one."),
    )
    with_note = forms.BooleanField(label=_("Weave the order's note into the tale"), required=False)
    epitaph = _line(
        label=_("Epitaph"),
        max_length=MAX_EPITAPH,
        help_text=_("What is painted on the fence under its name."),
    )

    def __init__(self, data: Any, part: CellPart | None) -> None:
        """An undo can take the part away under a writer. The form then keeps what was typed."""
        super().__init__(data, initial=asdict(part.said) if part else data)
        if part is None:
            return
        for name, applies in {"line": part.order, "with_note": part.note, "epitaph": part.fell}.items():
            if not applies:
                del self.fields[name]
