import logging
import re

#: A sign-in link keeps its secret in the query, and an invitation in the path.
SECRETS = re.compile(r"(\bkey=|/invitation/)[\w/-]+")


class DiscreetFormatter(logging.Formatter):
    """People paste their logs into bug reports, so a log may open no door."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRETS.sub(r"\1[hidden]", super().format(record))
