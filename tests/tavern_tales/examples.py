from games.tavern_tales.models import Track, Trait
from tests.contract.steps import Examples, Step
from tests.tavern_tales.table import (
    bad_tale,
    challenge,
    condition,
    good_tale,
    key,
    shortcut,
    tell,
    track,
)

examples = Examples()


@examples("build")
def build(night, hessa, odo, wren):
    return Step(night.join("Newcomer"), name="Pip", signature_1="Luck")


@examples("learn-trait")
def learn_trait(night, hessa, odo, wren):
    night.set(hessa.character, xp=2)
    return Step(hessa, category="exploration", name="Sea Legs", cost=track(hessa, "Grit"), bonus=1)


@examples("roll")
def roll(night, hessa, odo, wren):
    night.set(hessa.character, bolstered=True, disadvantage=True)
    return Step(hessa, attribute="brawn", approach="audacious", bolstered=True)


@examples("tell")
def finish_by_a_shortcut(night, hessa, odo, wren):
    night.set(challenge(night), marked=3)
    effect = key("take_shortcut", shortcut(night))
    return Step(hessa, tale=good_tale(hessa), option="overcome", effect=effect)


@examples("ask-gm")
def ask_gm(night, hessa, odo, wren):
    return Step(hessa, tale=bad_tale(hessa))


@examples("spring-threat")
def spring_threat(night, hessa, odo, wren):
    return Step(night.gm, tale=bad_tale(hessa), threat=challenge(night, "Catch the miller's twins"))


@examples("fate")
def fate(night, hessa, odo, wren):
    tale = bad_tale(hessa)
    tell(hessa, tale, "retire")
    return Step(hessa, tale=tale, accept="retired")


@examples("declare")
def declare(night, hessa, odo, wren):
    return Step(odo, objective="Wake the miller")


@examples("use-trait")
def use_trait(night, hessa, odo, wren):
    return Step(hessa, trait=night.get(Trait, name="Clear the Deck"))


@examples("seek-cure")
def seek_cure(night, hessa, odo, wren):
    return Step(hessa, condition=condition(hessa), name="Find a fire")


@examples("drop-track")
def drop_track(night, hessa, odo, wren):
    return Step(wren, track=night.add(Track(character=wren.character, name="Cover")))


@examples("rejoin")
def rejoin(night, hessa, odo, wren):
    night.set(odo.character, standing="sitting_out")
    return Step(odo)


@examples("call")
def call(night, hessa, odo, wren):
    return Step(night.gm, attribute="spirit", difficulty="difficult")


@examples("add-challenge")
def add_challenge(night, hessa, odo, wren):
    return Step(night.gm, name="Bar the gate", level=3, parent=challenge(night))


@examples("add-project")
def add_project(night, hessa, odo, wren):
    return Step(night.gm, name="The fog closes in", lasting=True)


@examples("add-shortcut")
def add_shortcut(night, hessa, odo, wren):
    return Step(night.gm, challenge=challenge(night), name="The gong")


@examples("give-item")
def give_item(night, hessa, odo, wren):
    return Step(night.gm, character=wren.character, name="The clapper", magic=True)


@examples("give-track")
def give_track(night, hessa, odo, wren):
    return Step(night.gm, character=wren.character, name="Defense", size=2)


@examples("give-condition")
def give_condition(night, hessa, odo, wren):
    return Step(night.gm, track=track(odo), name="Chilled")


@examples("rest")
def rest(night, hessa, odo, wren):
    night.set(track(odo), marks=2)
    return Step(night.gm, tracks=[track(odo)])


@examples("award-xp")
def award_xp(night, hessa, odo, wren):
    return Step(night.gm, xp=2)
