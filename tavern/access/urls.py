from django.urls import path

from tavern.access import invitations, views

urlpatterns = [
    path("sign-in/", views.sign_in, name="sign-in"),
    path("invitation/<uidb64>/<token>/", invitations.AcceptInvitation.as_view(), name="invitation"),
]
