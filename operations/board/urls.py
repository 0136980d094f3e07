from django.urls import path

from tribes.polling.views import pulse

from . import views

campaign_patterns = [
    path("", views.board, name="board"),
    path("pulse/", pulse, name="pulse"),
    path("cells/<slug:key>/rename/", views.rename, name="rename-cell"),
]
