"""A night on several screens: the server's addresses, its file, its key, and the screens."""

import json
import os
import re
import signal
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import ifaddr
import pytest
import uvicorn
from fastapi import FastAPI
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from examples import ROOT
from icmkit.core.errors import InputError
from icmkit.server import room_routes, start
from icmkit.server.night_log import NightLog, StorageError
from icmkit.server.room import Room
from serving import serving

NAMES = ["Ann", "Bo", "<img src=x>Cy", "Di"]
NIGHT = {
    "format": "icmkit night",
    "version": 1,
    "id": "sample",
    "settings": {
        "title": "<b>Friday</b>",
        "buy_in": "137",
        "stack": "20000",
        "shares": "70 30",
        "structure": "100/200 20 min\n200/400 20 min\nBreak 10 min\n300/600 20 min",
    },
    "events": [{"kind": "entry", "player": name} for name in NAMES],
    "clock": {"level": 0, "left": None, "since": None},
}
ADAPTERS = {
    "lo": "127.0.0.1",
    "docker0": "192.168.49.1",
    "utun3": "10.8.0.2",
    "eth0": "203.0.113.7",
    "eth1": "169.254.3.4",
    "eth2": "172.20.0.9",
    "wlan0": "10.0.0.5",
}


def step(kind, player=None, **more):
    return {
        "id": os.urandom(8).hex(),
        "kind": kind,
        **({"player": player} if player else {}),
        **more,
    }


def share(director, night=NIGHT, **more):
    reply = director.post("/room/nights", json={"night": night, **more})
    assert reply.status_code == 200, reply.text
    return f"/room/nights/{reply.json()['id']}"


def take(director, path, taken):
    reply = director.post(f"{path}/steps", json=taken)
    assert reply.status_code == 200, reply.text
    return reply.json()


@pytest.fixture
def serve_with(monkeypatch):
    """Starts on made-up adapters. Gives the addresses asked for, and binds only to loopback."""
    create_server = socket.create_server
    monkeypatch.setattr(uvicorn.Server, "run", lambda self, sockets: None)
    monkeypatch.setattr(start, "create_app", lambda *_, **__: None)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")

    def serve(names=ADAPTERS, *, lan=False, **options):
        asked, said = [], []

        def on_loopback(address):
            asked.append(address[0])
            return create_server(("127.0.0.1", 0))

        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ADAPTERS[name], 24, name)]) for name in names
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(socket, "create_server", on_loopback)
        start.run(0, lan=lan, say=said.append, **options)
        return asked, "\n".join(said)

    return serve


def test_only_lan_opens_it_to_the_room_and_on_one_private_address(serve_with):
    asked, said = serve_with()
    assert (asked, "▄" in said, "10.0.0.5" in said) == (["127.0.0.1"], False, False)
    asked, said = serve_with(lan=True)
    assert (asked, "▄" in said) == (["127.0.0.1", "10.0.0.5"], True)
    assert re.search(r"http://10.0.0.5:\d+/clock#key=[\w-]{32}\n", said)
    assert serve_with(lan=True, address="172.20.0.9")[0] == ["127.0.0.1", "172.20.0.9"]
    assert serve_with(list(ADAPTERS)[:5], lan=True)[0] == ["127.0.0.1"]
    for address in ("0.0.0.0", "203.0.113.7", "192.168.7.7"):
        with pytest.raises(InputError, match="not a private address of this machine"):
            serve_with(lan=True, address=address)


def test_a_second_server_starts_without_the_nights_that_the_first_has(
    serve_with, monkeypatch, tmp_path
):
    monkeypatch.setenv("ICMKIT_DATA_DIR", str(tmp_path))
    with closing(NightLog(tmp_path / "nights.sqlite")) as log:
        log.put_on_tv(None)
        said = serve_with()[1]
    assert ("another server is using it" in said, "#key=" in said) == (True, False)


def test_a_file_that_is_not_ours_is_refused_and_left_alone(tmp_path, cli):
    text, other, newer = (tmp_path / name for name in ("text", "other", "newer"))
    text.write_text("Ann 5000\n" * 100)
    with closing(NightLog(newer)) as log:
        log.put_on_tv(None)
    for path, change in [(other, "CREATE TABLE cats (name)"), (newer, "PRAGMA user_version = 2")]:
        with closing(sqlite3.connect(path)) as database:
            database.execute(change)
    for path, said in [
        (text, "not a database"),
        (other, "another program"),
        (newer, "newer icmkit"),
    ]:
        before = path.read_bytes()
        assert said in cli.error("serve", "--port", "0", "--data", path)
        assert path.read_bytes() == before


@pytest.fixture
def room(tmp_path):
    """The room's routes in this process, with a client that sends the key."""
    with closing(NightLog(tmp_path / "new" / "nights.sqlite")) as log:
        app = FastAPI()
        room_routes.add_room(app, Room(log, "http://localhost"))
        with TestClient(app, headers={"X-Director-Key": log.key}) as director:
            yield SimpleNamespace(log=log, director=director)


NO_KEY = {"X-Director-Key": ""}


def test_the_first_format_of_the_file_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "nights.sqlite")) as database:
        database.executescript((ROOT / "tests/web/nights-1.sql").read_text())
    with closing(NightLog(tmp_path / "nights.sqlite")) as log:
        app = FastAPI()
        room_routes.add_room(app, Room(log, "http://localhost"))
        with TestClient(app, headers={"X-Director-Key": "sample-key"}) as director:
            assert director.get("/room/tv").json()["id"] == "sample"
            saved = director.get("/room/nights/sample/file").json()
    assert saved == json.loads((ROOT / "tests/director/format-2.json").read_text())


def test_the_file_is_made_by_the_first_night_for_its_owner_alone(room):
    assert room.director.get("/room/tv").json()["id"] is None
    assert room.director.post("/room/nights", json={"night": {}}).status_code == 422
    assert not room.log.path.parent.exists()
    assert share(room.director) == share(room.director)
    assert len(room.director.get("/room/nights").json()["nights"]) == 1
    if os.name == "posix":
        assert {path.stat().st_mode & 0o777 for path in room.log.path.parent.iterdir()} == {0o600}


def test_every_change_and_every_private_view_needs_the_key(room):
    path, key = share(room.director), room.log.key
    requests = [
        ("GET", "/room/nights", None),
        ("GET", f"{path}/director", None),
        ("GET", f"{path}/file", None),
        ("POST", f"{path}/steps", step("enter", names="Eli")),
        ("POST", "/room/nights", {"night": {**NIGHT, "id": "other"}}),
        ("POST", "/room/tv", {"night": None}),
    ]
    for method, route, body in requests:
        before = room.director.get("/room/tv").json()["version"]
        for wrong in ("", key[:-1], f"{key}x", "é".encode()):
            headers = {"X-Director-Key": wrong}
            reply = room.director.request(method, f"{route}?key={key}", json=body, headers=headers)
            assert (reply.status_code, key in reply.text) == (403, False)
        assert room.director.get("/room/tv").json()["version"] == before
        reply = room.director.request(method, route, json=body)
        assert (reply.status_code, key in reply.text) == (200, False)


def test_viewers_see_no_spending_no_key_and_no_other_night(room):
    earlier = share(room.director, {**NIGHT, "id": "earlier"})
    path = share(room.director)
    assert "137.00" in room.director.get(f"{path}/director").text
    assert "Ann" in room.director.get("/room/tv", headers=NO_KEY).text
    for route in ("/tv", "/night/any", "/room/tv", path):
        reply = room.director.get(route, headers=NO_KEY)
        assert reply.status_code == 200
        for secret in ("137.00", "spent", room.log.key, earlier.rpartition("/")[2]):
            assert secret not in reply.text
    assert room.director.get("/room/nights/sample", headers=NO_KEY).status_code == 404


def test_a_step_counts_once_and_one_that_no_longer_fits_is_refused(room):
    path, bust = share(room.director), step("bust", "Di")
    version = take(room.director, path, bust)["version"]
    assert take(room.director, path, bust)["version"] == version
    second = room.director.post(f"{path}/steps", json=step("bust", "Di"))
    assert (second.status_code, "Di" in second.json()["message"]) == (422, True)
    for body in ("", "[]", "{}", '{"id": NaN}', '{"id": [], "kind": {}}', "[" * 10**5):
        for route in (f"{path}/steps", "/room/nights", "/room/tv"):
            assert room.director.post(route, content=body).status_code == 422
    assert room.director.post(f"{path}/steps", content=" " * 1_000_001).status_code == 413
    assert room.director.get(path).json()["version"] == version


def test_a_step_that_cannot_be_stored_is_neither_acknowledged_nor_shown(room, monkeypatch):
    def fail(*_):
        raise StorageError("the disk is full")

    path = share(room.director)
    monkeypatch.setattr(room.log, "add_events", fail)
    assert room.director.post(f"{path}/steps", json=step("enter", names="Eli")).status_code == 507
    assert "Eli" not in room.director.get(path).text


def test_a_waiting_viewer_gets_the_change_and_one_too_many_does_not_wait(room, monkeypatch):
    monkeypatch.setattr(room_routes, "MOST_VIEWERS", 1)
    path = share(room.director)
    waiting = f"/room/tv?after={room.director.get(path).json()['version']}&wait"
    with ThreadPoolExecutor(2) as pool:
        replies = pool.map(room.director.get, [waiting] * 2)
        while room.director.get(path).headers.get("connection") != "close":
            time.sleep(0.01)
        time.sleep(0.1)
        take(room.director, path, step("enter", names="Eli"))
        assert sorted("Eli" in reply.text for reply in replies) == [False, True]


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="it sends SIGINT")
def test_a_killed_server_loses_nothing_and_ctrl_c_does_not_wait_for_viewers(tmp_path):
    with serving(tmp_path / "nights") as first:
        running = {**NIGHT, "clock": {"level": 1, "left": 600_000, "since": 1_700_000_000_000}}
        path, entry = share(first.director, running, clock_offset=5000), step("enter", names="Eli")
        taken = take(first.director, path, entry)
    assert taken["view"]["clock"]["since"] == 1_700_000_005_000
    with serving(tmp_path / "nights", first.port) as second, ThreadPoolExecutor() as pool:
        assert second.link == first.link
        again = take(second.director, path, entry)
        assert (again["version"], again["view"]) == (taken["version"], taken["view"])
        waiting = pool.submit(second.director.get, f"/room/tv?after={taken['version']}&wait")
        time.sleep(0.3)
        second.process.send_signal(signal.SIGINT)
        assert waiting.result().json()["id"] == taken["id"]
        assert second.process.communicate(timeout=60)[1] == ""


def test_the_screens_follow_the_director_through_a_lost_network(browser, tmp_path):
    title = "<b>Friday</b> " + "and a very long title " * 9
    settings = {**NIGHT["settings"], "title": title, "shares": "", "places": "20"}
    events = NIGHT["events"] + [{"kind": "entry", "player": f"P{at}"} for at in range(56)]
    clock = {"level": 0, "left": 1_200_000, "since": round(time.time() * 1000)}
    night = {**NIGHT, "settings": settings, "events": events, "clock": clock}
    with serving(tmp_path / "nights") as server, closing(browser.new_context()) as context:
        tv, player, director = (context.new_page() for _ in range(3))
        path = share(server.director, night)
        tv.clock.set_system_time(time.time() + 3600)
        tv.goto(f"{server.site}/tv")
        expect(tv.locator(".time")).to_contain_text("19:")
        expect(tv.locator(".tv h1")).to_contain_text("<b>Friday</b>")
        expect(tv.locator(".night-facts")).to_contain_text("big blinds100")
        for part in (".tv-code img", ".night-facts", ".tv-prizes"):
            expect(tv.locator(part)).to_be_in_viewport(ratio=0.99)
        player.set_viewport_size({"width": 360, "height": 740})
        player.goto(server.director.get(path).json()["link"])
        player.get_by_label("Find my seat").fill("cy")
        expect(player.locator("#found")).to_contain_text("<img src=x>Cy")
        director.goto(server.link)
        expect(director).not_to_have_url(re.compile("key="))
        context.set_offline(True)
        expect(tv.locator("#network")).to_be_visible()
        expect(tv.locator(".time")).not_to_have_text(tv.locator(".time").inner_text())
        context.set_offline(False)
        director.evaluate(
            """async ([id, step]) => {
              const { follow } = await import("/static/shared-night.js");
              await follow(id, { asDirector: true, onNight() {}, onNetwork() {} }).send(step);
            }""",
            [path.rpartition("/")[2], step("bust", "Di")],
        )
        for screen in (tv, player):
            expect(screen.locator(".night-facts")).to_contain_text("59 of 60")
            expect(screen.locator("#network")).to_be_hidden()
