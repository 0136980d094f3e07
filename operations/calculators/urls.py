from django.urls import path

from . import views

urlpatterns = [
    path("kits/", views.index, name="calculators"),
    path("kits/check/", views.check, name="check-calculator"),
    path("kits/concealment/", views.concealment, name="concealment-calculator"),
    path("kits/armour/", views.armour, name="armour-calculator"),
]
