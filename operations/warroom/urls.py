from django.urls import path

from . import views

campaign_patterns = [
    path("plan/grid/", views.grid, name="odds-grid"),
    path("plan/suggestion/", views.suggest, name="suggest-plan"),
    path("plan/pins/<int:number>/", views.pin, name="pin-order"),
]
