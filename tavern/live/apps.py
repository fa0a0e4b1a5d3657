from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_delete, post_save


class LiveConfig(AppConfig):
    name = "tavern.live"

    def ready(self) -> None:
        from tavern.live.broadcaster import announce, doubt_sign_ins
        from tavern.play.recorder import table_changed

        table_changed.connect(announce)
        post_delete.connect(doubt_sign_ins, "sessions.Session")
        post_save.connect(doubt_sign_ins, settings.AUTH_USER_MODEL)
