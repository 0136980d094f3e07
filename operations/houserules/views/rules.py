from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tribes.access import anyone, campaign_view
from tribes.viewers import Viewer

from ...scene import Scene, render_scene
from ..differences import public_differences, watcher_differences
from ..links import EDITORS
from ..rulebook import Rulebook, WatcherBook
from ..selectors import Desk, adopted_ruleset


@campaign_view(anyone)
@require_safe
def rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene = Scene(viewer)
    adopted = adopted_ruleset(viewer.campaign)
    side = scene.watchers
    return render_scene(
        request,
        scene,
        "houserules/rules.html",
        book=Rulebook(scene.rules),
        coming=public_differences(scene.rules, adopted.rules),
        watcher_book=side and WatcherBook(side.rules, scene.rules),
        watchers_coming=side and watcher_differences(side.rules, adopted.watchers, adopted.rules),
        desk=Desk(scene) if viewer.is_gm else None,
        editors=EDITORS,
        section="rules",
    )
