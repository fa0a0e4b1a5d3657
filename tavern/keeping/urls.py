from django.urls import path

from tavern.keeping import paper, views

urlpatterns = [
    path("tables/import/", views.upload, name="import-table"),
    path("t/<str:code>/gm/export/", views.download, name="export-table"),
    path("t/<str:code>/paper/", paper.sheets, name="paper"),
    path("t/<str:code>/paper/<slug:character_id>/", paper.sheets, name="paper"),
]
