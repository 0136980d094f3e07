"""The session remembers what each story form saved, so that saving again edits that story."""

from django.http import HttpRequest

from operations.features.story.chronicle.reading.stories import Story

REMEMBERED = 20


def _name(request: HttpRequest) -> str:
    """Return the name that static/js/story.js gave this form, together with its address."""
    form = request.GET.get("form", "")[:40]
    return form and f"{request.path}?{form}"


def last_save(request: HttpRequest) -> tuple[str, int | None]:
    """Return the key of the story that this form last saved, and its count of edits at that time."""
    key, edits = request.session.get("story_saves", {}).get(_name(request), ("", None))
    return key, edits


def remember(request: HttpRequest, story: Story) -> None:
    if name := _name(request):
        saves = request.session.get("story_saves", {}) | {name: (story.key, story.edits)}
        request.session["story_saves"] = dict(list(saves.items())[-REMEMBERED:])
