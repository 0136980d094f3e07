"""The map as a plain form. The map editor's script fills in this same form."""

from dataclasses import dataclass

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from insurgency.rules import DEFAULT_RULESET, Habitat, Rules
from operations.features.setting_up.houserules.valley import as_a_ring, neighbours, redrawn
from operations.features.setting_up.houserules.values import Origin

_DEFAULTS = DEFAULT_RULESET.rules


@dataclass
class Spot:
    habitat: Habitat
    x: forms.BoundField
    y: forms.BoundField
    near: set[str]
    # A tribe that the GM made has no origins.
    place_origin: Origin | None = None
    near_origin: Origin | None = None


class MapForm(forms.Form):
    def __init__(self, data: QueryDict | None, rules: Rules) -> None:
        super().__init__(data)
        self.rules = rules
        for key, habitat in rules.valley.items():
            for axis, label in (("x", _("From the left, in percent")), ("y", _("From the top, in percent"))):
                self.fields[f"{axis}-{key}"] = forms.IntegerField(
                    label=label, min_value=0, max_value=100, initial=getattr(habitat, axis)
                )
        # A pair is a habitat and a neighbour whose box is ticked under it.
        self.ticked = rules.borders if data is None else self._sent_ticks(data)

    def _sent_ticks(self, data: QueryDict) -> set[tuple[str, str]]:
        valley = self.rules.valley
        # The script sends a habitat's neighbours as one value, to stay within the limit on fields.
        sent = ((key, other) for key in valley for other in " ".join(data.getlist(f"near-{key}")).split())
        return {(key, other) for key, other in sent if other != key and other in valley}

    def _default_neighbours(self, key: str) -> set[str]:
        return neighbours(_DEFAULTS, key).keys() & self.rules.valley.keys()

    def applied_to(self, rules: Rules) -> Rules:
        places = {k: (self.cleaned_data[f"x-{k}"], self.cleaned_data[f"y-{k}"]) for k in self.rules.valley}
        # A border has a box at each end, and changing either one changes it.
        ticked, shown = self.ticked, self.rules.borders
        borders = {frozenset((a, b)) for a, b in ticked if (b, a) in ticked or (a, b) not in shown}
        what, _colon, key = self.data.get("reset", "").partition(":")
        if what == "ring":
            return as_a_ring(rules)
        if key in places and (default := _DEFAULTS.valley.get(key)):
            if what == "place":
                places[key] = default.x, default.y
            else:
                borders = {border for border in borders if key not in border}
                borders |= {frozenset((key, other)) for other in self._default_neighbours(key)}
        return redrawn(rules, places, borders)

    def spots(self) -> list[Spot]:
        spots = []
        for key, habitat in self.rules.valley.items():
            near = {other for other in self.rules.valley if (key, other) in self.ticked}
            spots.append(spot := Spot(habitat, self[f"x-{key}"], self[f"y-{key}"], near))
            if default := _DEFAULTS.valley.get(key):
                spot.place_origin = "house" if (habitat.x, habitat.y) == (default.x, default.y) else "changed"
                spot.near_origin = "house" if near == self._default_neighbours(key) else "changed"
        return spots
