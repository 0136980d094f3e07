"""What every editor page does: show the draft, save into it, and adopt or discard it."""

from typing import Any

import msgspec
from django.contrib import messages
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from insurgency.rules import Ruleset
from operations.features.setting_up.houserules import services
from operations.features.setting_up.houserules.reading.rulesets import RulesInEditing
from operations.state import policy
from operations.state.scene import Scene
from operations.web.navigation import EDITORS
from operations.web.pages import campaign_button, campaign_page, render_scene
from tribes.errors import Refused
from tribes.form_pages import posted

from .forms import Data


class Editor:
    """An editor handles one request to an editor page. `section` is the route of that page's tab."""

    def __init__(self, request: HttpRequest, scene: Scene, section: str) -> None:
        self.request, self.scene, self.section = request, scene, section
        self.editing = RulesInEditing(scene)
        self.data: Data = posted(request)
        self.refusal = ""
        # A form is read against the ruleset that it showed, which need not be the present one.
        self.ruleset = self._carried("based_on") or self.editing.ruleset
        self.told = self._carried("told")

    def _carried(self, name: str) -> Ruleset | None:
        try:
            return msgspec.convert(Signer(salt=__name__).unsign_object(self.request.POST[name]), Ruleset)
        except (KeyError, BadSignature):
            return None

    def save(self, change: services.Change, adds: bool = False) -> bool:
        try:
            # A new entry is added to the present ruleset, so that its key, colour and place are free.
            shown = None if adds else self.ruleset
            services.edit_draft(self.scene.viewer.own_seat, change, shown, self.told)
        except Refused as refusal:
            self.refusal = str(refusal)
            if isinstance(refusal, services.Overtaken):
                self.told = refusal.present
            return False
        if "adopt" in self.request.POST:
            _adopt(self.request, self.scene)
        elif not RulesInEditing(self.scene).draft:
            messages.info(self.request, _("These are the rules as you last adopted them."))
        return True

    def done(self) -> HttpResponse:
        """A reset is only one step of an edit, so the GM stays on its page."""
        is_reset = "reset" in self.request.POST
        return redirect(self.request.path if is_reset else self.scene.viewer.url(self.section))

    def page(self, template: str, **context: Any) -> HttpResponse:
        return render_scene(
            self.request,
            self.scene,
            f"houserules/{template}.html",
            200 if self.data is None else 422,
            editing=self.editing,
            based_on=_to_carry(self.ruleset),
            told=self.told and _to_carry(self.told),
            editors=EDITORS,
            section=self.section,
            refused=self.data is not None,
            refusal=self.refusal,
            **context,
        )


def _to_carry(ruleset: Ruleset) -> str:
    return Signer(salt=__name__).sign_object(msgspec.to_builtins(ruleset), compress=True)


def _adopt(request: HttpRequest, scene: Scene) -> None:
    try:
        number = services.adopt_draft(scene.viewer.own_seat)
    except Refused as refusal:
        messages.error(request, _("The draft is kept, but not adopted. %(reason)s") % {"reason": refusal})
        return
    if number is None:
        messages.info(request, _("These are the rules as you last adopted them."))
    elif number == scene.campaign.round_number:
        messages.success(request, _("Adopted. No die of this round is rolled yet, so it applies at once."))
    else:
        words = _("Adopted. This round is under way, so it applies from round %(number)s on.")
        messages.success(request, words % {"number": number})


def _back(request: HttpRequest, scene: Scene) -> HttpResponse:
    section = request.POST.get("section", "")
    return redirect(scene.viewer.url(section if section in EDITORS else "rules"))


@campaign_button(policy.EDIT_RULES)
def adopt(request: HttpRequest, scene: Scene) -> HttpResponse:
    _adopt(request, scene)
    return _back(request, scene)


@campaign_button(policy.EDIT_RULES)
def discard(request: HttpRequest, scene: Scene) -> HttpResponse:
    services.discard_draft(scene.viewer.own_seat)
    messages.info(request, _("The draft is discarded."))
    return _back(request, scene)


@campaign_page(policy.EDIT_RULES)
def first_editor(request: HttpRequest, scene: Scene) -> HttpResponse:
    return redirect(scene.viewer.url("rules-tribes"))
