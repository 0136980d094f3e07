from django.urls import path

from . import views

campaign_patterns = [path("reveal/", views.reveal, name="reveal")]
