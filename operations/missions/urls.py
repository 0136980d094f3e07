from django.urls import path

from . import views

campaign_patterns = [
    path("mission/", views.mission, name="mission"),
    path("mission/act/", views.act, name="mission-act"),
    path("mission/undo/", views.undo, name="mission-undo"),
]
