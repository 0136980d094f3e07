"""The map, the cells and the tribes: the bulk of the board, and the same for everyone in one role."""

from dataclasses import replace

from django.core.cache import cache
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import get_language

from operations.reading import position as selectors
from operations.state.scene import Scene

# Long enough for every open page to have polled and refreshed.
SHARED_SECONDS = 10


def draw_overview(scene: Scene) -> SafeString:
    """With no request and no seat, so that nothing of one reader's can get in."""
    sealed = selectors.sealed_plan(scene)
    context = {
        "viewer": replace(scene.viewer, seat=None),
        "scene": scene,
        "tribes": selectors.tribe_rows(scene),
        "cells": selectors.cell_rows(scene),
        "sealed": sealed,
        "arrows": selectors.planned_arrows(scene, sealed),
        "news": selectors.news(scene),
        "last_report": selectors.last_report(scene),
    }
    return render_to_string("board/overview.html", context)


def shared_overview(scene: Scene) -> SafeString:
    """After a change the whole table refreshes at once, so the first to ask draws it for their role."""
    viewer = scene.viewer
    # A restored database can give an id and a revision out again.
    parts = [viewer.ref, viewer.campaign.created_at.timestamp(), viewer.role, viewer.revision]
    key = ":".join(map(str, ["overview", *parts, get_language(), get_current_timezone_name()]))
    return SafeString(cache.get_or_set(key, lambda: draw_overview(scene), SHARED_SECONDS))
