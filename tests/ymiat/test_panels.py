from games.ymiat.models import Item
from tests.ymiat.kit import arrange, owned


def starting(person, words):
    return [each for each in person.buttons() if each.startswith(words)]


def test_a_monsters_numbers_reach_no_player_until_the_gm_shows_them(night, odile, summon):
    night.set(night.state.stage, odds="everyone")
    golem = summon("Golem", hp=937, ac=17)
    night.gm.do("encounter")
    assert starting(odile, "Fire Bolt") == ["Fire Bolt +2 · best of 3"]
    assert "937/937" not in night.screen().text

    night.gm.do("rule", row=golem, dial="numbers_shown", to=True)
    # 1 − (14/20)³
    assert starting(odile, "Fire Bolt") == ["Fire Bolt +2 · best of 3 · 66%"]
    assert "937/937 HP · AC 17" in night.screen().text


def test_a_defense_target_is_told_only_when_it_is_no_secret(night, odile, brakka, troll):
    night.gm.do("send-attack", monster=troll, characters=odile.character)
    night.gm.do("send-attack", monster=troll, characters=brakka.character, dc=16)
    assert "You need" not in odile.page().text
    assert "You need 16" in brakka.page().text


def test_a_chance_to_react_comes_before_the_next_defense(night, odile, troll):
    for _ in range(2):
        night.gm.do("send-attack", monster=troll, everyone=True)
    odile.do("defend", faces="14")
    assert starting(odile, ("React", "Defend")) == ["React: Shield 1 SP, makes it 19", "Defend +0"]


def test_the_dying_can_still_spend_resolve(odile):
    arrange(odile, hearts=1, resolve=2)
    odile.do("hurt", hits=6)
    odile.do("death-save", faces="7")
    assert starting(odile, "Spend") == ["Spend 2 Resolve makes it 10"]


def test_a_spell_beyond_ones_sp_is_disabled_and_says_why(odile):
    arrange(odile, sp=0)
    disabled = [" ".join(each.text.split()) for each in odile.page().select("button[disabled]")]
    assert "Magic Missile Needs 1 SP" in disabled


def test_a_target_felled_by_a_friend_is_not_swapped_for_another(night, brakka, finch, summon):
    wolf = summon("Wolf", count=3)
    night.gm.do("encounter")
    brakka.do("attack", weapon=owned(brakka, Item, "Longsword"), monster=wolf, faces="15")
    finch.do("attack", monster=wolf, faces="15")
    chosen = [each.page().select_one("[name=monster][checked]") for each in (brakka, finch)]
    assert [each["aria-label"] for each in chosen] == ["Wolf 3, down", "Wolf 1, unhurt"]
    assert starting(brakka, "Longsword") == []


def test_the_screen_shows_who_is_acting_and_who_has_yet_to(night, brakka, odile, finch):
    night.gm.do("encounter")
    odile.do("deed", deed="hide")
    order = " ".join(night.screen().select_one(".order").text.split())
    assert order == "Acting Odile Yet to act Brakka and Finch"


def test_the_builder_warns_a_caster_who_would_have_no_sp(night):
    def builder(willpower):
        return night.gm.page(f"ask/build/?character_class=sorcerer&willpower={willpower}").text

    assert "No SP: this class casts with Willpower." in builder(0)
    assert "No SP" not in builder(1)
