"""The open plans, each for its own side only."""

from ..models import Operation, WatcherOperation
from ..scene import Scene


def own_operations(scene: Scene) -> list[Operation]:
    if not scene.viewer.is_player:
        return []
    return list(Operation.objects.filter(round=scene.round_id).select_related("changed_by"))


def own_watcher_operations(scene: Scene) -> list[WatcherOperation]:
    if not scene.viewer.is_gm:
        return []
    return list(WatcherOperation.objects.filter(round=scene.round_id).select_related("changed_by"))
