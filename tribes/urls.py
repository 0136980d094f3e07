from django.urls import include, path

urlpatterns = [
    path("accounts/", include("tribes.accounts.urls")),
    path("", include("tribes.seats.urls")),
]
