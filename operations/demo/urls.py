from django.urls import path

from . import views

urlpatterns = [path("demo/", views.add_demo, name="add-demo")]
campaign_patterns = [path("switch-sides/", views.switch, name="switch-sides")]
