from django.urls import path

from . import views

urlpatterns = [path("import/", views.import_campaign, name="import-campaign")]

campaign_patterns = [
    path("archive/", views.archive, name="archive"),
    path("archive.json", views.download, name="download-archive"),
]
