"""Filling a shared track, and what follows when it is full."""

from games.tavern_tales import rules
from games.tavern_tales.models import Challenge, Condition, Shortcut, Story
from games.tavern_tales.rules import Box
from tavern.dice import Tone
from tavern.play.context import Play
from tavern.play.results import Result


def fill(challenge: Challenge, boxes: int) -> str:
    """Extra boxes are lost. Returns how the track now stands."""
    challenge.marked = min(challenge.level, challenge.marked + boxes)
    challenge.save()
    return f"{challenge.marked} of {challenge.level}"


def finish(play: Play, challenge: Challenge, who: str = "The party") -> None:
    hidden = not challenge.is_public
    play.remove(*play.state.all(Shortcut, challenge_id=challenge.id))
    if challenge.is_project:
        who, outcome, tone = "Too late", "It comes to pass", Tone.TERRIBLE
        news = f"It comes to pass: {challenge}."
    else:
        who, outcome, tone = f"{who} finishes", "Challenge complete", Tone.GREAT
        news = f"Challenge complete: {challenge}!"
    cure = _cure(play, challenge, challenge.cures) if challenge.cures else ""
    play.tell(f"{news} {cure}", secret=hidden, notable=True)
    if not hidden:
        play.show(Result(who=who, what=str(challenge), outcome=outcome, tone=tone, meaning=cure))


def escalate(play: Play, condition: Condition) -> None:
    """A cure under way grows to fit, or is called off where nothing permanent can be cured."""
    condition.permanent = True
    condition.save()
    for cure in play.state.all(Challenge, cures_id=condition.id):
        if play.state.one(Story).recovery:
            cure.level = max(cure.level, rules.CURE_LEVEL[Box.PERMANENT])
            cure.save()
        else:
            play.remove(cure)


def _cure(play: Play, challenge: Challenge, condition: Condition) -> str:
    recovery = play.state.one(Story).recovery
    if problem := rules.problem_with_cure(condition.box, challenge.level, recovery):
        return f"But {condition} remains. {problem}"
    play.remove(condition)
    return f"{condition.character} is rid of {condition}."
