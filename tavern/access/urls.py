from django.urls import path

from tavern.access import views

urlpatterns = [
    path("sign-in/", views.sign_in, name="sign-in"),
]
