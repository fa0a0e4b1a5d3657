"""What each effect does to the table. The pick is known to be legal by now."""

from games.tavern_tales import offers, picks, progress, rules, sheets
from games.tavern_tales.models import Challenge, Condition, Item, Shortcut, Story, Tale, Track
from games.tavern_tales.picks import Pick
from games.tavern_tales.rules import Effect
from tavern.play.context import Play
from tavern.text import counted, isolate, listed, quoted


def apply_good(play: Play, tale: Tale, pick: Pick, name: str) -> str:
    """Returns what happened, as a sentence. `name` is for whatever the effect creates."""
    teller, target = tale.character, pick.target
    match pick.effect:
        case Effect.MARK:
            return f"{teller} {_mark(play, tale, pick, target)}."
        case Effect.TAKE_SHORTCUT:
            play.remove(target)
            return f"{teller} takes a shortcut and {_mark(play, tale, pick, target.challenge)}."
        case Effect.CLEAR:
            target.marks -= 1
            target.save()
            whose = "" if target.character == teller else f"{target.character}'s "
            return f"{teller} clears a mark from {whose}{target}."
        case Effect.GAIN_TRACK:
            return f"{teller} gains {sheets.gain_track(play, teller, name)}."
        case Effect.GAIN_ITEM:
            item = play.add(Item(character=teller, name=name or "Something useful"))
            return f"{teller} gains an item: {item}."
        case Effect.BOLSTER if target:
            target.bolstered = True
            target.save()
            return f"{teller} is bolstered." if target == teller else f"{teller} bolsters {target}."
        case Effect.BOLSTER:
            return f"{teller} bolsters someone else."
        case Effect.FIND_SHORTCUT:
            play.add(Shortcut(challenge=target, name=name or "Shortcut"))
            called = f": {isolate(name)}" if name else ""
            return f"{teller} finds a shortcut for {quoted(target.name)}{called}."
    raise ValueError(f"{pick.effect} is no good tale's effect.")


def apply_bad(play: Play, tale: Tale, pick: Pick, name: str) -> str:
    teller, target = tale.character, pick.target
    match pick.effect:
        case Effect.LOSE_RESOURCE:
            target.marks += 1
            target.save()
            return f"{teller} marks {target}."
        case Effect.LINGER:
            return f"{teller} takes a lingering condition: {afflict(play, target, name)}."
        case Effect.ESCALATE:
            target.permanent = True
            target.save()
            return f"For {teller}, {target} is now permanent."
        case Effect.DISADVANTAGE:
            teller.disadvantage = True
            teller.save()
            return f"{teller} has disadvantage on the next roll."
        case Effect.NEW_CHALLENGE | Effect.SUBCHALLENGE:
            challenge = Challenge(
                name=name or ("A complication" if target else "New trouble"),
                level=rules.NEW_LEVEL,
                parent=target,
                scene=target.scene if target else play.state.scene,
            )
            within = f" within {quoted(target.name)}" if target else ""
            return f"A new challenge{within}: {play.add(challenge)}, CL {challenge.level}."
        case Effect.SETBACK:
            target.level += 1
            target.save()
            return f"A setback: {quoted(target.name)} is now CL {target.level}."
        case Effect.ADVANCE_PROJECT:
            return f"{quoted(target.name)} draws nearer: {progress.fill(target, 1)}."
        case Effect.LOSE_SHORTCUT:
            play.remove(target)
            return f"The shortcut {quoted(target.name)} is lost."
        case Effect.LOSE_EQUIPMENT:
            item = target or play.add(Item(character=teller, name=name or "Some equipment"))
            item.lost = True
            item.save()
            return f"{teller} loses {item}."
    raise ValueError(f"{pick.effect} is no bad tale's effect.")


def afflict(play: Play, track: Track, name: str) -> Condition:
    """Write a condition over a plain mark; or, by the GM's ruling, in an empty box."""
    own = [each for each in play.state.all(Condition) if each.character == track.character]
    track.marks = max(0, track.marks - 1)
    track.save()
    return play.add(Condition(track=track, name=name or sheets.unused_name("Affliction", own)))


def _mark(play: Play, tale: Tale, pick: Pick, challenge: Challenge) -> str:
    boxes = picks.boxes_earned(play.state, tale, pick)
    traits = offers.active_traits(play.state, tale.character)
    for trait in traits:
        trait.active = False
        trait.save()
    story = play.state.one(Story)
    story.last_marked = challenge
    story.save()
    marked = counted(min(boxes, challenge.level - challenge.marked), "box", "boxes")
    aided = f" with {listed(traits)}" if traits else ""
    return f"marks {marked} of {quoted(challenge.name)}{aided}: {progress.fill(challenge, boxes)}"
