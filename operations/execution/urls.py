from django.urls import path

from . import views

campaign_patterns = [path("execution/", views.execution, name="execution")]
