from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from insurgency.rules import Order
from insurgency.web.forms import ProseField
from operations.events.phases import order_words
from operations.features.story.chronicle.happenings import MAX_STORY
from operations.features.story.chronicle.reading.lines import OUTCOMES
from operations.state import policy
from operations.state.scene import Scene
from tribes.models.campaigns import MAX_ROUND
from tribes.names import Names
from tribes.viewers import Viewer

MAX_QUERY = 200


class StoryForm(forms.Form):
    about = forms.ChoiceField(label=_("About"), required=False)
    text = ProseField(
        label=_("Story"),
        max_length=MAX_STORY,
        widget=forms.Textarea({"rows": 10}),
        help_text=_(
            "Markdown works: *italic*, **bold**, > quotations, lists and [links](https://…). "
            "Up to 10,000 characters."
        ),
    )
    readers = forms.ChoiceField(label=_("Who can read it"), widget=forms.RadioSelect({"class": "choices"}))
    edits = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, data: Any, viewer: Viewer, names: Names, orders: tuple[Order, ...], **initial: Any
    ) -> None:
        # A story is for one's own side by default, since it could give a plan away for good.
        readers = "everyone" if viewer.campaign.revealed else "side"
        super().__init__(data, initial={"readers": readers} | initial)
        self.orders = {order.id: order for order in orders}
        for_the_gm = policy.READ_GM_SECRETS(viewer)
        side = gettext("Only the GM, until all is revealed") if for_the_gm else gettext("Only the Resistance")
        _offer(self, "readers", [("everyone", gettext("Everyone, spectators too")), ("side", side)])
        labels = [
            (order.id, "{operation} · {tribe} ({cells})".format_map(order_words(order, names)))
            for order in orders
        ]
        _offer(self, "about", [("", gettext("The round as a whole")), *labels])
        if not orders:
            # The field stays, so that an operation that an undo has just taken away is refused, not dropped.
            self.fields["about"].widget = forms.HiddenInput()
        self.fields["about"].error_messages["invalid_choice"] = gettext(
            "That operation is not in this round's sealed plan."
        )

    @property
    def order(self) -> Order | None:
        return self.orders.get(self.cleaned_data["about"])

    @property
    def own_side(self) -> bool:
        return bool(self.cleaned_data["readers"] == "side")


class FilterForm(forms.Form):
    q = forms.CharField(label=_("Search"), required=False, max_length=MAX_QUERY, widget=forms.SearchInput)
    tribe = forms.ChoiceField(label=_("Tribe"), required=False)
    cell = forms.ChoiceField(label=_("Cell"), required=False)
    operation = forms.ChoiceField(label=_("Operation"), required=False)
    outcome = forms.ChoiceField(
        label=_("Outcome"), required=False, choices=[("", _("Any")), *OUTCOMES.items()]
    )
    round = forms.IntegerField(label=_("Round"), required=False, min_value=1, max_value=MAX_ROUND)
    order = forms.ChoiceField(
        label=_("Read from"), required=False, choices=[("", _("The newest")), ("oldest", _("The beginning"))]
    )

    TAGGED = ("tribe", "cell", "operation", "outcome")

    def __init__(self, data: Any, scene: Scene) -> None:
        super().__init__(data)
        names, anything = scene.names, ("", gettext("Any"))
        _offer(self, "tribe", [anything, *((key, names.tribe(key)) for key in names.habitats)])
        _offer(self, "operation", [anything, *((key, names.operation(key)) for key in names.operations)])
        _offer(self, "cell", [anything, *((key, names.cell(key)) for key in names.cells)])

    @property
    def tags(self) -> list[str]:
        return [f"{name}:{key}" for name in self.TAGGED if (key := self.cleaned_data[name])]

    @property
    def narrowed(self) -> bool:
        return any(self.data.get(name) for name in self.fields if name != "q")


def _offer(form: forms.Form, name: str, choices: list[tuple[str, str]]) -> None:
    field = form.fields[name]
    if isinstance(field, forms.ChoiceField):
        field.choices = choices
