from django.urls import path

from . import views

campaign_patterns = [
    path("history/", views.history, name="history"),
    path("history/replay/", views.choose_replay, name="replay"),
    path("history/replay/<int:number>/", views.replay, name="replay-round"),
    path("history/tribes/", views.tribes, name="tribes-and-cells"),
    path("history/tribes/<slug:key>/", views.tribe, name="tribe"),
    path("history/cells/<slug:key>/", views.cell, name="cell"),
    path("history/fallen/", views.fallen, name="fallen"),
    path("history/luck/", views.luck, name="luck"),
    path("history/debrief/", views.debrief, name="debrief"),
    path("rounds/<int:number>/", views.round_report, name="round"),
]
