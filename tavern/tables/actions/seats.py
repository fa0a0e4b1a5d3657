"""People coming and going."""

from collections import Counter

from django import forms

from tavern import limits
from tavern.play import fields
from tavern.play.action import Action, GMAction
from tavern.play.context import Play
from tavern.play.refusal import Refusal, WrongSeat
from tavern.server import network
from tavern.tables.models import Casting, Seat


class Arrival(Action):
    """Taken by a browser that has no seat yet."""

    undoable = False

    def authorise(self) -> None:
        if not self.visitor.device:
            raise WrongSeat("Tavern needs a cookie to remember your seat. Allow it, and reload.")

    def require_open_table(self) -> None:
        if reason := self.state.table.why_closed:
            raise Refusal(reason)

    def stop_asking(self, play: Play) -> None:
        play.remove(*play.state.all(Seat, status=Seat.Status.ASKING, device=self.visitor.device))

    def ask_for(self, play: Play, seat: Seat) -> None:
        """Put the visitor in line for a seat, in place of any earlier request."""
        self.require_open_table()
        self.stop_asking(play)
        if len(play.state.all(Seat, status=Seat.Status.ASKING)) >= limits.SEATS:
            raise Refusal("Too many people are asking for a seat. Have a word with the GM.")
        play.add(
            Seat(name=seat.name, status=Seat.Status.ASKING, device=self.visitor.device, wants=seat)
        )


class Join(Arrival):
    slug = "join"

    name = fields.Text(limits.NAME, required=True, label="Your name")

    def perform(self, play: Play, name: str) -> None:
        self.stop_asking(play)
        own = self.visitor.seat_at(play.state)
        if own and own.is_seated:
            return
        if own:
            # Someone whom the GM removed comes back only with the GM's consent.
            self.ask_for(play, own)
            return
        self.require_open_table()
        seats = play.state.player_seats
        if any(seat.name.casefold() == name.casefold() for seat in seats):
            raise Refusal(
                "Someone here has that name already. If it's you, ask for your seat back; "
                "if not, add an initial."
            )
        if len(seats) >= limits.SEATS:
            raise Refusal(f"This table is full: it seats {limits.SEATS} players.")
        worn = Counter(seat.colour for seat in seats)
        colour = min(Seat.Colour.values, key=lambda colour: worn[colour])
        seat = play.add(Seat(name=name, colour=colour, device=self.visitor.device))
        play.tell(f"{seat} pulls up a chair.")


class AskForSeat(Arrival):
    slug = "ask-for-seat"

    wanted = fields.Row(
        Seat, lambda action: action.state.player_seats, gone="That seat is no longer here."
    )

    def perform(self, play: Play, wanted: Seat) -> None:
        own = self.visitor.seat_at(play.state)
        if own and own.is_seated:
            raise Refusal(f"You already have a seat here, as {own}.")
        self.ask_for(play, wanted)


class StopAsking(Arrival):
    slug = "stop-asking"

    def perform(self, play: Play) -> None:
        # Refused, because whatever succeeds takes a row of the journal.
        if not play.state.all(Seat, status=Seat.Status.ASKING, device=self.visitor.device):
            raise Refusal("You are no longer asking for a seat.")
        self.stop_asking(play)


class AnswerRequest(GMAction):
    slug = "answer-request"
    undoable = False

    request = fields.Row(
        Seat,
        lambda action: action.state.all(Seat, status=Seat.Status.ASKING),
        gone="That request has been answered already.",
    )
    granted = fields.Switch()

    def perform(self, play: Play, request: Seat, granted: bool) -> None:
        play.remove(request)
        if not (granted and request.wants):
            return
        for earlier in play.state.all(Seat, device=request.device):
            earlier.device = ""
            earlier.save()
        seat = request.wants
        seat.device, seat.status = request.device, Seat.Status.SEATED
        seat.save()
        play.tell(f"{seat} is back at the table.")


class RemovePlayer(GMAction):
    slug = "remove-player"
    undoable = False

    player = fields.Row(
        Seat, lambda action: action.state.player_seats, gone="They have left already."
    )

    def perform(self, play: Play, player: Seat) -> None:
        play.remove(*play.state.all(Casting, seat_id=player.id))
        player.status = Seat.Status.RETIRED
        player.save()
        play.tell(f"{player} leaves the table.")


class Lock(GMAction):
    slug = "lock"
    undoable = False

    locked = fields.Switch()

    def perform(self, play: Play, locked: bool) -> None:
        play.state.table.locked = locked
        play.state.table.save(update_fields=["locked"])
        if locked:
            play.remove(*play.state.all(Seat, status=Seat.Status.ASKING))
        play.tell("The table is locked." if locked else "The table is open to newcomers.")


class ChooseAddress(GMAction):
    slug = "choose-address"
    undoable = False

    address = forms.ChoiceField(
        choices=lambda: [(address, address) for address in network.addresses()],
        error_messages={"invalid_choice": "This computer no longer has that address."},
    )

    def perform(self, play: Play, address: str) -> None:
        play.state.table.address = address
        play.state.table.save(update_fields=["address"])


class UseRealDice(Action):
    slug = "real-dice"
    undoable = False

    on = fields.Switch()

    def perform(self, play: Play, on: bool) -> None:
        if on and not (self.by_gm or play.state.stage.real_dice):
            raise Refusal("The GM has turned real dice off at this table.")
        self.seat.real_dice = on
        self.seat.save()
