from django.urls import path

from .shelves import SHELVES
from .views import editing, entries, files, map, numbers, rules

urlpatterns = [path("start/ruleset/", files.start, name="start-from-ruleset")]

campaign_patterns = [
    path("rules/", rules.rules, name="rules"),
    path("rules/edit/", editing.first_editor, name="house-rules"),
    path("rules/adopt/", editing.adopt, name="rules-adopt"),
    path("rules/discard/", editing.discard, name="rules-discard"),
    path("rules/map/", map.edit_map, name="rules-map"),
    path("rules/picture/", map.change_picture, name="rules-picture"),
    path("rules/bands/", numbers.bands, name="rules-bands"),
    path("rules/numbers/", numbers.numbers, name="rules-numbers"),
    path("rules/watchers/", numbers.watchers, name="rules-watchers"),
    path("rules/file/", files.file, name="rules-file"),
    path("rules/download/", files.download, name="rules-download"),
    path("valley.webp", map.picture, name="valley-picture"),
    *(
        path(address, view, {"shelf": shelf}, name)
        for shelf in SHELVES
        for address, view, name in (
            (f"rules/{shelf.noun}s/", entries.entries, shelf.list_route),
            (f"rules/add-{shelf.noun}/", entries.entry, shelf.add_route),
            (f"rules/{shelf.noun}s/<slug:key>/", entries.entry, shelf.edit_route),
        )
    ),
]
