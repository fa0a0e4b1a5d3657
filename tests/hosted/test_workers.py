from functools import partial
from itertools import count

from tests.hosted.conftest import Table, query, two_workers
from tests.reliability.wire import at_once, hear, messages, new_key

TRIES = 15
numbers = count(1)


def hears_without_a_heartbeat(table, screen):
    """A heartbeat is a message with no regions. News that beats it must have come by Redis."""
    name, unaided = f"Scene {next(numbers)} of many", True
    table.gm.do("add-scene", name=name)
    for regions in messages(screen):
        if name in "".join(regions.values()):
            break
        unaided &= bool(regions)
    return unaided


def redis_carries_the_news(table, screen):
    in_a_row = 0
    for _ in range(TRIES):
        in_a_row = in_a_row + 1 if hears_without_a_heartbeat(table, screen) else 0
        if in_a_row == 3:
            return True
    return False


def test_a_roll_at_one_worker_reaches_the_screen_at_the_other(workers, table):
    player = table.join("Ann", workers[0])
    with table.stranger(workers[1]).socket("screen") as screen:
        hear(screen, "Ann")
        assert player.roll(faces="6,6").status == 204
        assert "Ann II" in "".join(hear(screen, "Convince").values())
        assert redis_carries_the_news(table, screen)


def test_two_workers_spend_the_last_shared_point_only_once(workers, table):
    helpers = [table.join(f"Helper {n}", workers[n % 2]) for n in range(6)]
    roller = table.join("Ann", workers[0])
    (party,) = table.select("id", "muncie_party")
    for _ in range(5):
        table.gm.do("rule", row=party, dial="teamwork", by=1)
        assert table.select("teamwork", "muncie_party") == [1]
        roller.roll(faces="3,3")
        (roll,) = table.select("id", "muncie_roll")

        replies = at_once(
            *(partial(each.post, "aid", character=each.character, roll=roll) for each in helpers)
        )

        assert sorted(reply.status for reply in replies) == [204, 422, 422, 422, 422, 422]
        assert table.select("teamwork", "muncie_party") == [0]
        assert table.select("jsonb_array_length(spenders)", "muncie_roll") == [1]


def test_one_tap_that_reaches_both_workers_rolls_once(workers, table):
    player, twin = table.join("Ann", workers[0]), table.stranger(workers[1])
    twin.cookies, twin.character, key = player.cookies, player.character, new_key()
    replies = at_once(partial(player.roll, key=key), partial(twin.roll, key=key))
    assert [reply.status for reply in replies] == [204, 204]
    assert len(table.select("id", "tables_entry", action="move")) == 1


def test_the_gm_sees_a_phone_that_is_connected_to_the_other_worker(workers, table):
    player = table.join("Ann", workers[1])
    with player.socket("phone") as phone, table.gm.socket("gm") as panel:
        hear(phone, "Ann")
        assert hear(panel, 'class="presence on"')


def test_workers_that_start_together_share_one_owner_and_one_key(workers, table):
    elsewhere = table.stranger(workers[1])
    elsewhere.cookies = table.gm.cookies
    assert elsewhere.get("gm/").status == 200
    assert query(table.url, "SELECT username FROM auth_user") == ["owner"]


def test_play_goes_on_without_redis_and_pages_recover_when_it_returns(tmp_path, redis):
    with two_workers(tmp_path, redis.url) as workers:
        table = Table(workers)
        player = table.join("Ann", workers[0])
        with table.stranger(workers[1]).socket("screen") as screen:
            hear(screen, "Ann")
            assert redis_carries_the_news(table, screen)

            redis.kill()
            assert player.roll(faces="6,6").status == 204
            hear(screen, "Convince")
            assert not hears_without_a_heartbeat(table, screen)
            with table.join("Latecomer", workers[1]).socket("phone") as phone:
                hear(phone, "Latecomer II")

            redis.start()
            assert redis_carries_the_news(table, screen)


def test_play_goes_on_after_postgresql_drops_every_connection(workers, table):
    player = table.join("Ann", workers[1])
    others = "datname = current_database() AND pid <> pg_backend_pid()"
    assert query(
        table.url, f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}"
    )
    assert player.roll().status == 204
