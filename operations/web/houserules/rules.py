from django.http import HttpRequest, HttpResponse

from operations.features.setting_up.houserules.differences import public_differences, watcher_differences
from operations.features.setting_up.houserules.reading.rulebook import public_book, watcher_book
from operations.features.setting_up.houserules.reading.rulesets import adopted_ruleset, rules_in_editing
from operations.state.scene import Scene
from operations.web.pages import campaign_page, render_scene
from tribes.viewers import anyone


@campaign_page(anyone)
def rules(request: HttpRequest, scene: Scene) -> HttpResponse:
    adopted = adopted_ruleset(scene.campaign)
    side = scene.watchers
    return render_scene(
        request,
        scene,
        "houserules/rules.html",
        book=public_book(scene.rules),
        coming=public_differences(scene.rules, adopted.rules),
        watcher_book=side and watcher_book(side.rules, scene.rules),
        watchers_coming=side and watcher_differences(side.rules, adopted.watchers, adopted.rules),
        editing=rules_in_editing(scene),
        section="rules",
    )
