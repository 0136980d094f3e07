from django.urls import path

from . import pulse, views

campaign_patterns = [
    path("", views.board, name="board"),
    path("pulse/", pulse.pulse, name="pulse"),
    path("cells/<slug:key>/rename/", views.rename, name="rename-cell"),
]
