from django.urls import path

from tavern.odds import views

urlpatterns = [path("odds/<slug:slug>/", views.odds, name="odds")]
