"""Reports where a stored record differs from what it should be."""

import json

import msgspec
from django.utils.translation import gettext as _

from operations.models import Event
from tribes.errors import Refused

_SHOWN = 80


class Difference(Refused):
    """The campaign differs from what its log should produce. The message names the first such place."""

    def __init__(self, words: str) -> None:
        super().__init__("does-not-verify", words)

    @classmethod
    def at(cls, event: Event, cause: object) -> "Difference":
        about = {"round": event.round, "event": event.sequence, "kind": event.kind, "cause": cause}
        return cls(_("Round %(round)s, event %(event)s (%(kind)s): %(cause)s") % about)


def insist_equal(place: str, recorded: object, due: object) -> None:
    if recorded == due:
        return
    recorded, due = msgspec.to_builtins(recorded), msgspec.to_builtins(due)
    if isinstance(recorded, dict) and isinstance(due, dict):
        for key in {**due, **recorded}:
            if key not in recorded:
                raise Difference(_("%(place)s is missing.") % {"place": f"{place}.{key}"})
            if key not in due:
                raise Difference(_("%(place)s should not be there.") % {"place": f"{place}.{key}"})
            insist_equal(f"{place}.{key}", recorded[key], due[key])
    elif isinstance(recorded, list | tuple) and isinstance(due, list | tuple) and len(recorded) == len(due):
        for index, pair in enumerate(zip(recorded, due, strict=True)):
            insist_equal(f"{place}[{index}]", *pair)
    elif recorded != due:
        raise Difference(
            _("%(place)s is %(recorded)s, but should be %(due)s.")
            % {"place": place, "recorded": _brief(recorded), "due": _brief(due)}
        )


def _brief(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _SHOWN else text[:_SHOWN] + "…"
