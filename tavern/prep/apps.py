from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class PrepConfig(AppConfig):
    name = "tavern.prep"
    verbose_name = "This server"


class PrepAdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "tavern.prep.site.PrepSite"
