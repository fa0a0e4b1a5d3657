class Refusal(Exception):
    """Rolls the action back. Its message is a sentence that a player can act on."""


class WrongSeat(Refusal):
    """The action is somebody else's to take."""


def refuse_if(reason: str | None) -> None:
    """Turn the reason that disables a button into the refusal of its action."""
    if reason:
        raise Refusal(reason)
