from django.urls import path

from . import views

campaign_patterns = [
    path("history/", views.history, name="history"),
    path("rounds/<int:number>/", views.round_report, name="round"),
]
