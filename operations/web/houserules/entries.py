from django.http import Http404, HttpRequest, HttpResponse

from insurgency.rules import Ruleset
from operations.features.setting_up.houserules.listings import TRIBES, Listing
from operations.features.setting_up.houserules.reading.rulebook import article
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_form

from .editing import Editor
from .forms import PartForm


@campaign_form(policy.EDIT_RULES)
def entries(request: HttpRequest, scene: Scene, listing: Listing) -> HttpResponse:
    editor = Editor(request, scene, listing.list_route)
    shown, in_play = request.POST.getlist("shown"), request.POST.getlist("in_play")
    if editor.data is not None and editor.save(lambda ruleset: listing.choose(ruleset, shown, in_play)):
        return editor.done()
    chosen = listing.choose(editor.ruleset, shown, in_play)
    rows = [article(listing, each, chosen.rules) for each in listing.entries(chosen).values()]
    return editor.page("entries", listing=listing, secret=listing.secret, rows=rows)


@campaign_form(policy.EDIT_RULES)
def entry(request: HttpRequest, scene: Scene, listing: Listing, key: str = "") -> HttpResponse:
    editor = Editor(request, scene, listing.list_route)
    editing = editor.editing
    part = listing.entries(editor.ruleset).get(key) if key else listing.blank(editor.ruleset)
    removable = bool(key) and key not in listing.entries(editing.adopted)
    if removable and "remove" in request.POST and editor.save(lambda ruleset: listing.remove(ruleset, key)):
        return editor.done()
    if part is None:
        raise Http404
    basics = [setting for setting in listing.basics if key or setting.path != listing.aside]
    details = () if listing is TRIBES and editing.is_settled(key) else listing.details
    form = PartForm(editor.data, [*basics, *details], part, listing.default(key))

    def change(ruleset: Ruleset) -> Ruleset:
        if key:
            return listing.change(ruleset, key, form.applied_to)
        return listing.add(ruleset, form.applied_to(listing.blank(ruleset)))

    if form.is_valid() and editor.save(change, adds=not key):
        return editor.done()
    return editor.page(
        "entry",
        listing=listing,
        secret=listing.secret,
        entry=part,
        basics=form.controls(basics),
        details=form.controls(details),
        removable=removable,
    )
