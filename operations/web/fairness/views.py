from django.http import Http404, HttpRequest, HttpResponse

from operations.features.checking.fairness.reading import dice_rounds, prove
from operations.state.scene import Scene
from operations.web.pages import campaign_page, render_scene
from tribes.viewers import anyone


@campaign_page(anyone)
def dice(request: HttpRequest, scene: Scene, number: int | None = None) -> HttpResponse:
    rounds = dice_rounds(scene)
    if number is None:
        # The newest round with a report is the newest that can be checked.
        number = max((each for each in rounds if each < scene.number), default=rounds[0])
    if number not in rounds:
        raise Http404
    place = rounds.index(number)
    nearby = sorted({rounds[0], *rounds[max(place - 3, 0) : place + 4], rounds[-1]})
    return render_scene(
        request, scene, "fairness/dice.html", number=number, nearby=nearby, proof=prove(scene, number)
    )
