from django.urls import path

from . import views

urlpatterns = [path("bring-a-table/", views.bring_table, name="bring-table")]
