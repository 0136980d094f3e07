from django.contrib.auth.views import LogoutView
from django.urls import path

from . import reset, views

urlpatterns = [
    path("", views.account, name="account"),
    path("login/", views.SignIn.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", views.ChangePassword.as_view(), name="password_change"),
    path("reset/", reset.ask, name="password_reset"),
    path("reset/sent/", reset.sent, name="password_reset_done"),
    path("reset/<uidb64>/<token>/", reset.ChoosePassword.as_view(), name="password_reset_confirm"),
    path("first/<slug:token>/", views.first_account, name="first-account"),
]
