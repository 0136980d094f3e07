"""The calculators' fields. Their names are part of shared addresses."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from insurgency.kits.armour import ARMOURS, MAX_LEVEL, MAX_SCORE
from insurgency.kits.checks import TARGET
from operations.features.missions.actions.armour import blow_fields
from operations.features.missions.actions.base import Fields
from operations.features.missions.actions.concealment import sightline_fields
from operations.features.missions.actions.fields import Number, edge, pick, terms, tick
from operations.features.missions.words.terms import FIELDS, armour_name


class Calculator(forms.Form):
    """A field that is left out has its neutral value."""

    def __init__(self, query: QueryDict, main: Fields, further: Fields) -> None:
        fields = main | further
        neutral = {name: field.initial for name, field in fields.items() if field.initial is not None}
        sent: dict[str, object] = {name: value for name, value in query.dict().items() if value != ""}
        # Django would take any word but "false" for a tick.
        sent |= {
            name: str(value).lower() not in ("off", "0", "false", "no")
            for name, value in sent.items()
            if isinstance(fields.get(name), forms.BooleanField)
        }
        super().__init__(neutral | sent)
        self.fields.update(fields)
        self.main, self.further = [self[name] for name in main], [self[name] for name in further]
        self.unfolded = any(self[name].errors or name in self.changed_data for name in further)


def check_form(query: QueryDict) -> Calculator:
    main: Fields = {
        "kind": pick(_("Kind of check"), terms("plain", "risky", "heroic")),
        "bonus": Number(_("Trigger bonus"), -99),
        **edge(),
    }
    further: Fields = {
        "target": Number(_("Target number"), 1, 99, TARGET),
        "push": tick(_("Push if it fails")),
    }
    return Calculator(query, main, further)


def concealment_form(query: QueryDict) -> Calculator:
    line = sightline_fields()
    main: Fields = {
        "light": pick(FIELDS["light"], terms("day", "dawn", "dusk", "night")),
        "terrain": line["terrain"],
        "stealth": Number(FIELDS["stealth"]),
        "distance": line["distance"],
        "fog": tick(FIELDS["fog"]),
    }
    further: Fields = {
        "speed": pick(FIELDS["speed"], terms("stationary", "combat", "top")),
        "smoke": line["smoke"],
        "sensor_profile": Number(FIELDS["sensor_profile"]),
        "designator": Number(FIELDS["designator"], initial=None),
        "active_lock": line["active_lock"],
        "hidden": tick(FIELDS["token"]),
        **{name: tick(FIELDS[name]) for name in ("storm", "low_profile", "hull_down", "lit", "fired_mb")},
    }
    return Calculator(query, main, further)


def armour_form(query: QueryDict) -> Calculator:
    blow = blow_fields()
    main: Fields = {
        "armour": pick(_("Armour"), [("none", armour_name(None)), *terms(*ARMOURS)]),
        "level": Number(FIELDS["level"], 1, MAX_LEVEL, 1),
        **{name: blow[name] for name in ("damage", "resistant", "direct")},
        "slot": tick(_("Mark a slot")),
    }
    further: Fields = {
        "spellcast": Number(FIELDS["spellcast"], -99),
        "permanent": Number(FIELDS["permanent"]),
        "temporary": Number(_("Temporary bonus to the score"), highest=MAX_SCORE),
        "marked": Number(FIELDS["marked"], highest=MAX_SCORE),
        "extra_slots": Number(_("Further slots that an ability allows"), highest=2),
        "evasion": Number(FIELDS["base_evasion"], initial=10),
        "attack": blow["attack"],
    }
    return Calculator(query, main, further)
