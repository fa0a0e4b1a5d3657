"""The ready-made characters, and an adventure to start with."""

from collections.abc import Mapping, Sequence

from games.ymiat import stock_lists
from games.ymiat.models import Campaign, Character, Item, Schooling, Skill, Spell, Talent
from games.ymiat.mustering import muster
from games.ymiat.rules.characters import Ability, Class, Rank
from games.ymiat.rules.magic import School
from tavern.play import scenes
from tavern.play.context import Play
from tavern.play.game import ReadyMade
from tavern.tables.models import Scene

TITLE = "The Bell Beneath the Barrel"


def hero(
    name: str,
    character_class: Class,
    abilities: tuple[int, int, int],
    *,
    background: str,
    talent: str,
    skills: Mapping[str, Rank],
    gear: Sequence[str],
    spells: Sequence[str] = (),
) -> ReadyMade:
    def create(play: Play, name: str) -> Character:
        scores = dict(zip(map(str, Ability), abilities, strict=True))
        own = play.add(
            Character(name=name, character_class=character_class, background=background, **scores)
        )
        play.add(Talent(character=own, name=talent, **stock_lists.TALENTS[talent]))
        for skill, rank in skills.items():
            play.add(Skill(character=own, name=skill, rank=rank, ability=stock_lists.SKILLS[skill]))
        for item in gear:
            traits = stock_lists.GEAR.get(item, {})
            play.add(Item(character=own, name=item, in_use=bool(traits), **traits))
        for spell in spells:
            play.add(Spell(character=own, name=spell, **stock_lists.SPELLS[spell]))
        if spells:
            expertise = bool(own.training.expertise)
            play.add(Schooling(character=own, school=School.EVOCATION, expertise=expertise))
        return own

    return ReadyMade(name, create)


READY_MADE = (
    hero(
        "Brakka",
        Class.FIGHTER,
        (2, 0, 1),
        background="Caravan guard",
        talent="Bodyguard",
        skills={"Athletics": Rank.PROFICIENT, "Intimidation": Rank.PROFICIENT},
        gear=["Longsword", "Javelin", "Chain mail", "Shield", "Rope, 50 feet"],
    ),
    hero(
        "Odile",
        Class.WIZARD,
        (0, 2, 1),
        background="Expelled librarian",
        talent="Hedge Lore",
        skills={"Arcana": Rank.PROFICIENT, "History": Rank.PROFICIENT},
        gear=["Quarterstaff", "An overdue spellbook"],
        spells=["Fire Bolt", "Magic Missile", "Burning Hands", "Shield"],
    ),
    hero(
        "Tamsin",
        Class.CLERIC,
        (0, 2, 1),
        background="Village midwife",
        talent="Field Surgeon",
        skills={"Medicine": Rank.PROFICIENT, "Religion": Rank.PROFICIENT},
        gear=["Mace", "Scale mail", "Shield", "A tin holy symbol"],
        spells=["Sacred Flame", "Light", "Cure Wounds", "Guiding Bolt"],
    ),
    hero(
        "Finch",
        Class.ROGUE,
        (2, 1, 0),
        background="Chimney sweep",
        talent="Trapwise",
        skills={
            "Stealth": Rank.EXPERT,
            "Perception": Rank.PROFICIENT,
            "Deception": Rank.PROFICIENT,
        },
        gear=["Rapier", "Shortbow", "Studded leather", "Lockpicks"],
    ),
)


def prepare(play: Play) -> None:
    play.add(Campaign())


def add_adventure(play: Play) -> None:
    def place(scene: Scene, kind: str, count: int = 1, **traits: object) -> None:
        muster(play, scene, count, **{"name": kind} | stock_lists.MONSTERS[kind] | traits)

    taproom = scenes.add_scene(
        play,
        "Last Orders",
        setting="The Drowned Barrel",
        text="Rain on the shutters, and one free table. Somewhere under the floor a bell tolls, "
        "and the landlady goes white. This inn has no bell.",
        notes="Ask each player what brought them in out of the rain. The landlady's boy went "
        "down for a cask an hour ago. Call for an Insight check, DC 12: whoever fails is "
        "surprised when goblins burst up through the cellar hatch. They are running from "
        "something, and a captive will say so: they rang a bell to see if it was gold.",
    )
    place(taproom, "Goblin", 4, revealed=False)

    crypt = scenes.add_scene(
        play,
        "The Wet Stair",
        setting="Under the cellar",
        text="Behind the last cask, steps wind down into a flooded chapel. The pews are full. "
        "Nobody in them has breathed for two hundred years.",
        notes="The steps are slick: a Fitness save, DC 10, or 1 hit. The dead sit still unless "
        "somebody speaks above a whisper (Stealth, DC 12, to cross). Religion or History, DC 12: "
        "they are waiting for a service that the flood cut short. The vestry is dry enough for "
        "a short rest, and holds a hymnal with its last page marked.",
    )
    place(crypt, "Skeleton", 3, notes="Wardens. They shush an intruder once before they draw.")
    place(crypt, "Zombie", 2, revealed=False, notes="They rise from the font in round 2.")

    belfry = scenes.add_scene(
        play,
        "Evensong",
        setting="The sunken belfry",
        text="A vast drowned sexton hauls on a rope, and the water climbs with every stroke. "
        "On top of the bell, hugging a cask, sits a small boy.",
        notes="After each round the bell tolls: everyone makes a Willpower save, DC 11, or takes "
        "1 hit. The party can fell the sexton, cut the rope (AC 15, 2 hits), or sing the last "
        "hymn (three Willpower checks at DC 13, with advantage if they have the hymnal). "
        "The landlady pays in beds for life. Give them a long rest, and level 2.",
    )
    place(
        belfry,
        "Ogre",
        name="The Sexton",
        attacks="Bell clapper +6",
        notes="Wants only to finish the service. He weeps when he hears the hymn.",
    )
    place(belfry, "Skeleton", 2, name="Chorister", attacks="Candlestick +4")
