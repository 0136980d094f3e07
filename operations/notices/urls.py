from django.urls import path

from . import views

campaign_patterns = [
    path("notices/", views.notices, name="notices"),
    path("notices/test/", views.test_webhook, name="test-webhook"),
    path("notices/disconnect/", views.remove_webhook, name="remove-webhook"),
]
