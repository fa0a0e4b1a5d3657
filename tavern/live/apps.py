from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "tavern.live"

    def ready(self) -> None:
        from tavern.live.broadcaster import announce
        from tavern.play.recorder import table_changed

        table_changed.connect(announce)
