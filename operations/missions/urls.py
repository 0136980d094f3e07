from django.urls import path

from . import views

campaign_patterns = [path("mission/", views.mission, name="mission")]
