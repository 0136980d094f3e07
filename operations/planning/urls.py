from django.urls import path

from . import views

campaign_patterns = [path("plan/", views.plan, name="plan")]
