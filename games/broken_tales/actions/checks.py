"""Calling for a check, and making one."""

from dataclasses import replace
from typing import Any

from django import forms

from games.broken_tales import harm, offers, rules
from games.broken_tales.attempts import Attempt, Opponent, Stakes
from games.broken_tales.models import (
    LEVELS,
    MOST_SOMA,
    Check,
    Customs,
    Descriptor,
    Gift,
    Hunter,
    Threat,
)
from games.broken_tales.rules import Kind, Level, Outcome
from tavern.play import calls, fields
from tavern.play.action import Action, CharacterAction, GMAction
from tavern.play.context import Play
from tavern.play.refusal import Refusal, WrongSeat
from tavern.play.results import Die, Result, Term
from tavern.tables.models import Call
from tavern.text import signed

THREAT_GONE = "That threat has left the scene. Nothing was spent: choose what to face instead."


class Against(fields.Row):
    """A threat by its id, or a bare Opposition Level by its number."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            Threat,
            lambda action: offers.threats(action.state, hidden_too=True),
            called=lambda threat: f"{threat} {threat.opposition}",
            gone=THREAT_GONE,
            nobody="",
            required=False,
            **kwargs,
        )

    def to_python(self, value: Any) -> Any:
        bare = {str(level): level for level in Level}
        return bare.get(value) or super().to_python(value)

    def _choices(self) -> list[tuple[str, str]]:
        return super()._choices() + [(str(level), label) for level, label in LEVELS]


def shift_field() -> fields.Number:
    return fields.Number(
        -rules.MOST_SHIFT,
        rules.MOST_SHIFT,
        label="Shift the OL",
        help_text="For equipment, Wounds and circumstances.",
    )


def waiting_calls(action: Action) -> list[Call]:
    assert isinstance(action, CharacterAction)
    return [call for call in action.state.all(Call) if call.awaits(action.actor.id)]


class MakeCheck(CharacterAction):
    slug = "check"
    throws_dice = True
    heading = submit_label = "Make the check"

    call = fields.Row(
        Call,
        waiting_calls,
        required=False,
        widget=forms.HiddenInput,
        gone="The GM no longer waits for that check. Nothing was spent.",
    )
    kind = fields.Choice(Kind, required=False)
    against = Against()
    shift = shift_field()
    descriptors = fields.Rows(
        Descriptor,
        lambda action: offers.descriptors(action.state, action.actor),
        gone="That Descriptor is no longer on the sheet. Nothing was spent.",
    )
    gifts = fields.Rows(
        Gift,
        lambda action: offers.gifts(action.state, action.actor),
        gone="That Gift is no longer on the sheet. Nothing was spent.",
    )
    bonus = fields.Bonus(label="Bonus or Penalty")
    soma = fields.Number(0, MOST_SOMA)
    dice = fields.Number(0, rules.MOST_DICE)

    def stakes(self, call: Call | None, kind: Kind | None, against: Opponent | None) -> Stakes:
        """A call sets the stakes, and only the GM can set them otherwise."""
        if call is None:
            return Stakes.facing(against or Level.MEDIUM, kind or Kind.POSITION)
        called = Stakes.of_call(self.state, call)
        if not self.by_gm:
            return called
        if against:
            called = Stakes.facing(against, called.kind).weighed(0, called.bonus)
        return replace(called, kind=kind or called.kind)

    def perform(
        self,
        play: Play,
        character: Hunter,
        call: Call | None,
        kind: Kind | None,
        against: Opponent | None,
        shift: int,
        bonus: int,
        **committed: Any,
    ) -> None:
        if shift and not self.by_gm:
            raise WrongSeat("Only the GM can shift the OL.")
        attempt = Attempt(
            character, self.stakes(call, kind, against).weighed(shift, bonus), **committed
        )
        if attempt.why_not:
            raise Refusal(f"{attempt.why_not} Nothing was spent.")
        gamble = attempt.gamble
        faces = rules.throw(play.dice, gamble.dice)
        outcome = rules.judge(gamble.in_hand, gamble.opposition, faces)

        result = result_of(attempt, faces, outcome)
        move_on(play, character)
        pay_for(attempt)
        sequel = follow(play, attempt.stakes, character, result, outcome)

        if call:
            calls.answer(call, result)
        score = "a 1" if result.total is None else result.total
        play.tell(f"{character}'s {result.what} {result.against}: {score}. {result.outcome}.")
        if outcome is Outcome.FAILURE and character.fresh_wound:
            play.tell(sequel, notable=character.is_out)
        play.show(replace(result, meaning=f"{result.meaning} {sequel}".strip()))


def result_of(attempt: Attempt, faces: tuple[int, ...], outcome: Outcome) -> Result:
    ruined, gamble, terms = rules.RUIN in faces, attempt.gamble, attempt.free_terms
    if floor := attempt.free_successes - sum(term.value or 0 for term in terms):
        terms.append(Term("never below 0", floor))
    if attempt.soma:
        terms.append(Term("Soma", attempt.soma))
    if faces and not ruined:
        terms.append(Term("from dice", len(faces)))
    return Result(
        character_id=attempt.hunter.id,
        who=str(attempt.hunter),
        what=f"{attempt.stakes.kind.title()} check",
        dice=tuple(Die(rules.SIDES, face, "ruin" if face == rules.RUIN else "") for face in faces),
        terms=tuple(terms),
        total=None if ruined else gamble.total,
        against=attempt.stakes.against,
        outcome=outcome.label,
        tone=outcome.tone,
        meaning=f"A 1 ruins it, with {gamble.in_hand} in hand." if ruined else "",
        suspense=True,
    )


def move_on(play: Play, hunter: Hunter) -> None:
    """A new check closes the Hunter's last one, unless the GM has yet to name its cost."""
    owed = offers.pending(play.state, Outcome.COST, hunter)
    earlier = play.state.all(Check, character_id=hunter.id)
    play.remove(*(check for check in earlier if check not in owed))
    hunter.freshly_wounded = False


def pay_for(attempt: Attempt) -> None:
    attempt.hunter.soma -= attempt.price
    attempt.hunter.penalty = 0
    attempt.hunter.save()
    for descriptor in attempt.descriptors:
        if descriptor.has_edge:
            descriptor.used = True
            descriptor.save()


def follow(play: Play, stakes: Stakes, hunter: Hunter, result: Result, outcome: Outcome) -> str:
    """Apply what needs no choice, and keep the check open for the rest. Returns a sentence."""
    if outcome is not Outcome.FAILURE:
        sequel = {
            Outcome.COST: "The GM names the cost.",
            Outcome.STANDARD: "It works, cleanly.",
            Outcome.INCREMENT: f"{hunter} picks an Increment.",
        }[outcome]
    elif rules.failure_wounds(stakes.kind, play.state.one(Customs).gentle_failure):
        sequel = harm.wound(play, hunter)
    else:
        return "The GM says what goes wrong."
    play.add(
        Check(
            character=hunter,
            threat=stakes.threat,
            outcome_key=outcome.key,
            pending=outcome is not Outcome.STANDARD,
            shown=result.to_json(),
        )
    )
    return sequel


class CallForCheck(GMAction):
    slug = "call"
    heading = "Call for a check"
    submit_label = "Call for it"

    kind = fields.Choice(Kind, Kind.POSITION)
    against = Against()
    hunters = fields.Rows(
        Hunter,
        lambda action: action.state.present(Hunter),
        label="From",
        help_text="Choose nobody to ask everyone.",
        gone="They are away or out.",
    )
    shift = shift_field()
    bonus = fields.Bonus(label="Bonus or Penalty")

    def prepare(self) -> None:
        self.initial["kind"] = self.draft.get("kind") or Kind.POSITION
        self.initial["against"] = self.draft.get("against") or str(Level.MEDIUM)

    def perform(
        self,
        play: Play,
        kind: Kind,
        against: Opponent | None,
        hunters: list[Hunter],
        shift: int,
        bonus: int,
    ) -> None:
        stakes = Stakes.facing(against or Level.MEDIUM, kind).weighed(shift, bonus)
        label = f"{kind.title()} {stakes.against}" + (f", at {signed(bonus)}" if bonus else "")
        calls.call_for(play, label, hunters or play.state.present(Hunter), **stakes.for_call())
