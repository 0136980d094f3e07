from django.urls import path

from . import views

campaign_patterns = [
    path("history/chronicle/", views.chronicle, name="chronicle"),
    path("rounds/<int:number>/story/", views.add_story, name="add-story"),
    path("rounds/<int:number>/story/<slug:key>/", views.edit_story, name="edit-story"),
    path("rounds/<int:number>/story/<slug:key>/withdraw/", views.withdraw_story, name="withdraw-story"),
    path("public-link/", views.public_link, name="public-link"),
]
