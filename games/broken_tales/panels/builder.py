"""The check builder. It is drawn again from the player's draft whenever they change it."""

from dataclasses import replace

from games.broken_tales import offers, rules
from games.broken_tales.actions.checks import THREAT_GONE, MakeCheck
from games.broken_tales.attempts import Attempt, Opponent, Stakes
from games.broken_tales.ladder import Ladder, ladder
from games.broken_tales.models import Gift, Hunter
from games.broken_tales.rules import Kind, Level, Outcome
from tavern import limits
from tavern.dice.chances import percent
from tavern.pages.cards import Words
from tavern.pages.parts import Content, Part, View
from tavern.play import calls
from tavern.text import counted, signed

USUAL_DICE = 6


class Chip(Part, template="broken_tales/builder.html#chip"):
    kind: str
    name: str
    value: str
    label: str
    on: bool
    note: str = ""


class Count(Part, template="broken_tales/builder.html#count"):
    """One number of Soma or of dice that could be committed."""

    name: str
    number: int
    on: bool
    #: Whether it is part of the number chosen.
    lit: bool
    chance: str = ""


class Builder(Part, template="broken_tales/builder.html#builder"):
    character: str
    #: The label of the GM's call, if one waits; and its id, if this check answers it.
    called: str
    call: str
    opponents: tuple[Chip, ...]
    defense: bool
    helps: tuple[Chip, ...]
    bonus: int
    ladder: Ladder
    soma: tuple[Count, ...]
    dice: tuple[Count, ...]
    label: str
    hint: str
    doomed: bool
    why_not: str
    most_bonus: int = limits.BONUS


def rolls(view: View, hunter: Hunter) -> Content:
    if why_not := offers.why_not_act(hunter):
        return Words(why_not)
    waiting = next(iter(calls.calls_on(view.state, hunter)), None)
    call = None if view.draft.get("instead") else waiting

    opponents = opponents_in(view)
    against = view.draft.get("against") or next(iter(opponents))
    kind = view.draft.read(MakeCheck.base_fields, "kind") or Kind.POSITION
    faced = Stakes.facing(opponents.get(against, Level.MEDIUM), kind)
    attempt = drafted(view, hunter, Stakes.of_call(view.state, call) if call else faced)
    vanished = not call and against not in opponents

    return Builder(
        character=hunter.id,
        called=waiting.label if waiting else "",
        call=call.id if call else "",
        opponents=() if call else opponent_chips(opponents, against),
        defense=kind is Kind.DEFENSE,
        helps=help_chips(view, attempt),
        bonus=view.draft.read(MakeCheck.base_fields, "bonus"),
        ladder=ladder(attempt),
        soma=soma_counts(attempt),
        dice=dice_counts(attempt, view.shows_odds and not vanished),
        label=button_label(attempt),
        hint=button_hint(attempt, view.shows_odds),
        doomed=attempt.gamble.at_best is Outcome.FAILURE,
        why_not=THREAT_GONE if vanished else attempt.why_not or "",
    )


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


def opponent_chips(opponents: dict[str, Opponent], chosen: str) -> tuple[Chip, ...]:
    named = [
        (key, str(opponent), str(opponent.opposition))
        for key, opponent in opponents.items()
        if not isinstance(opponent, Level)
    ]
    named += [(str(level), level.name.title(), str(level)) for level in Level]
    if chosen not in opponents:
        # It stays chosen, so that a tap can never fall on a threat that nobody picked.
        named.insert(0, (chosen, "Gone", ""))
    return tuple(
        Chip("radio", "against", key, label, key == chosen, note) for key, label, note in named
    )


def help_chips(view: View, attempt: Attempt) -> tuple[Chip, ...]:
    descriptors = (
        Chip(
            "checkbox",
            "descriptors",
            each.id,
            str(each),
            each in attempt.descriptors,
            signed(rules.SPECIALIZATION) if each.has_edge else "",
        )
        for each in offers.descriptors(view.state, attempt.hunter)
    )
    gifts = (
        Chip("checkbox", "gifts", each.id, str(each), each in attempt.gifts, terms_of(each))
        for each in offers.gifts(view.state, attempt.hunter)
        if each.successes
    )
    return (*descriptors, *gifts)


def terms_of(gift: Gift) -> str:
    terms = [signed(gift.successes)] if gift.successes else []
    return " for ".join([*terms, f"{gift.price} Soma"] if gift.price else terms)


def soma_counts(attempt: Attempt) -> tuple[Count, ...]:
    spare = attempt.hunter.soma - (attempt.price - attempt.soma)
    return tuple(
        Count("soma", number, number == attempt.soma, 0 < number <= attempt.soma)
        for number in range(max(spare, attempt.soma) + 1)
    )


def dice_counts(attempt: Attempt, shows_odds: bool) -> tuple[Count, ...]:
    """The row grows once its last die is chosen."""
    most = rules.MOST_DICE if attempt.dice >= USUAL_DICE else USUAL_DICE
    return tuple(
        Count(
            "dice",
            number,
            number == attempt.dice,
            0 < number <= attempt.dice,
            percent(replace(attempt.gamble, dice=number).chance) if shows_odds else "",
        )
        for number in range(most + 1)
    )


def button_label(attempt: Attempt) -> str:
    if attempt.dice:
        return f"Roll {counted(attempt.dice, 'die', 'dice')}"
    return "Accept failure" if attempt.gamble.short_by else "Succeed with no dice"


def button_hint(attempt: Attempt, shows_odds: bool) -> str:
    hints = [f"spend {attempt.price} Soma"] if attempt.price else []
    if shows_odds:
        hints.append(f"{percent(attempt.gamble.chance)} to succeed")
    return " · ".join(hints)
