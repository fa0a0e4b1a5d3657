"""The check builder. It is drawn again from the player's draft whenever they change it."""

from dataclasses import replace

from games.broken_tales import offers, rules
from games.broken_tales.actions.checks import THREAT_GONE, MakeCheck
from games.broken_tales.attempts import Attempt, Opponent, Stakes
from games.broken_tales.ladder import Ladder, ladder
from games.broken_tales.models import Hunter
from games.broken_tales.rules import Kind, Level, Outcome
from tavern.dice.chances import percent
from tavern.pages.cards import Section, Words
from tavern.pages.controls import Button, roll
from tavern.pages.parts import Content, Part, View
from tavern.play import calls
from tavern.tables.models import Call
from tavern.text import counted

USUAL_DICE = 6


class Facing(Part, template="broken_tales/builder.html#facing"):
    #: The value and label of everything that can be faced.
    options: tuple[tuple[str, str], ...]
    chosen: str


class Help(Part, template="broken_tales/builder.html#help"):
    """A Descriptor or a Gift."""

    field: str
    id: str
    label: str
    successes: int
    price: int = 0


class Count(Part, template="broken_tales/builder.html#count"):
    """One number of Soma or of dice that could be committed."""

    name: str
    number: int
    #: Whether it is part of the number chosen.
    lit: bool
    chance: str = ""


class Builder(Part, template="broken_tales/builder.html#builder"):
    character: str
    #: Whether the GM waits for a check; and the call's label, if this one answers it.
    called: bool
    stakes: str
    facing: Facing | None
    #: Whether something other than the default is faced, which a blank draft would lose.
    aimed: bool
    helps: tuple[Help, ...]
    ladder: Ladder
    soma: tuple[Count, ...]
    dice: tuple[Count, ...]
    button: Button


def rolls(view: View, hunter: Hunter) -> Content:
    if why_not := offers.why_not_act(hunter):
        return Words(why_not)
    waiting = next(iter(calls.calls_on(view.state, hunter)), None)
    call = None if view.draft.get("instead") else waiting

    opponents = opponents_in(view)
    default, against = next(iter(opponents)), view.draft.get("against")
    faced = Stakes.facing(opponents.get(against, opponents[default]), Kind.POSITION)
    attempt = drafted(view, hunter, Stakes.of_call(view.state, call) if call else faced)
    # In mid-check a vanished threat stays chosen, so that no tap falls on one that nobody picked.
    vanished = bool(not call and against and against not in opponents and attempt.is_begun)
    chosen = against if vanished or against in opponents else default

    builder = Builder(
        character=hunter.id,
        called=waiting is not None,
        stakes=call.label if call else "",
        facing=None if call else facing(opponents, chosen),
        aimed=chosen != default,
        helps=helps(view, hunter),
        ladder=ladder(attempt),
        soma=soma_counts(attempt),
        dice=dice_counts(attempt, view.shows_odds and not vanished),
        button=button(attempt, call, view.shows_odds).unless(
            THREAT_GONE if vanished else attempt.why_not
        ),
    )
    if offers.pending(view.state, Outcome.INCREMENT, hunter) and not waiting:
        # Folded away, to leave room on a small phone for the picks.
        return Section("Make another check", builder, folded=True)
    return builder


def opponents_in(view: View) -> dict[str, Opponent]:
    """The first is the default."""
    threats: dict[str, Opponent] = {threat.id: threat for threat in offers.threats(view.state)}
    return threats | {str(level): level for level in (Level.MEDIUM, Level.EASY, Level.HARD)}


def drafted(view: View, hunter: Hunter, stakes: Stakes) -> Attempt:
    state, draft, fields = view.state, view.draft, MakeCheck.base_fields
    ticked = {*draft.ticked("descriptors"), *draft.ticked("gifts")}
    return Attempt(
        hunter,
        stakes.weighed(0, draft.read(fields, "bonus")),
        descriptors=[each for each in offers.descriptors(state, hunter) if each.id in ticked],
        gifts=[each for each in offers.gifts(state, hunter) if each.id in ticked],
        soma=draft.read(fields, "soma"),
        dice=draft.read(fields, "dice"),
    )


def facing(opponents: dict[str, Opponent], chosen: str) -> Facing:
    options = [
        (key, f"{opponent} · {opponent.opposition}")
        for key, opponent in opponents.items()
        if not isinstance(opponent, Level)
    ]
    options += [(str(level), f"{level.name.title()} · {level}") for level in Level]
    if chosen not in opponents:
        options.insert(0, (chosen, "Choose again…"))
    return Facing(tuple(options), chosen)


def helps(view: View, hunter: Hunter) -> tuple[Help, ...]:
    descriptors = (
        Help("descriptors", each.id, str(each), rules.SPECIALIZATION if each.has_edge else 0)
        for each in offers.descriptors(view.state, hunter)
    )
    gifts = (
        Help("gifts", each.id, str(each), each.successes, each.price)
        for each in offers.gifts(view.state, hunter)
        if each.successes
    )
    return (*descriptors, *gifts)


def soma_counts(attempt: Attempt) -> tuple[Count, ...]:
    spare = attempt.hunter.soma - (attempt.price - attempt.soma)
    return tuple(
        Count("soma", number, 0 < number <= attempt.soma)
        for number in range(max(spare, attempt.soma) + 1)
    )


def dice_counts(attempt: Attempt, shows_odds: bool) -> tuple[Count, ...]:
    """The row grows once its last die is chosen."""
    most = rules.MOST_DICE if attempt.dice >= USUAL_DICE else USUAL_DICE
    return tuple(
        Count(
            "dice",
            number,
            0 < number <= attempt.dice,
            percent(replace(attempt.gamble, dice=number).chance) if shows_odds else "",
        )
        for number in range(most + 1)
    )


def button(attempt: Attempt, call: Call | None, shows_odds: bool) -> Button:
    gamble = attempt.gamble
    if gamble.dice:
        label = f"Roll {counted(gamble.dice, 'die', 'dice')}"
    else:
        label = "Accept failure" if gamble.short_by else "Succeed with no dice"
    hints = [f"spend {attempt.price} Soma"] if attempt.price else []
    if gamble.short_by:
        hints.append(f"{gamble.short_by} short of the OL")
    if shows_odds:
        hints.append(f"{percent(gamble.chance)} to succeed")
    # The call rides on the button, so that one arriving under a finger is not answered by accident.
    made = roll(label, "check", call=call.id if call else "").hinted(" · ".join(hints))
    return made if gamble.short_by else made.styled("primary")
