from django.urls import path

from . import views

campaign_patterns = [
    path("forecast/", views.forecast, name="forecast"),
    path("forecast/cancel/", views.cancel, name="cancel-forecast"),
]
