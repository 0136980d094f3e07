from django.urls import path

from . import views

urlpatterns = [path("", views.home, name="home")]

campaign_patterns = [
    path("more/", views.more, name="more"),
    path("manage/", views.manage, name="manage"),
    path("end/", views.end, name="end"),
    path("resume/", views.resume, name="resume"),
    path("reveal-all/", views.reveal_all, name="reveal-all"),
]
