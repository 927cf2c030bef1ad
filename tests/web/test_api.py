import asyncio
import base64
import io
import json
import mimetypes
import multiprocessing
import shlex
import threading
import zipfile
from contextlib import closing

import httpx
import pytest
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from examples import ROOT
from icmkit.commands import COMMANDS, load
from icmkit.core.limits import Budget
from icmkit.pages import jobs
from icmkit.server import runner as running
from icmkit.server.app import create_app

DEAL = {"stacks": [5000, 3000, 2000], "prizes": [500, 300, 200]}


def example_request(name):
    words, request = shlex.split(load(name).example), {}
    while words:
        word = words.pop(0)
        if word.startswith("--"):
            request[word[2:].replace("-", "_")] = words.pop(0)
        elif word.startswith("examples/"):
            paths = sorted((ROOT / word).glob("*")) or [ROOT / word]
            request["text"] = [
                {"name": path.name, "base64": base64.b64encode(path.read_bytes()).decode()}
                for path in paths
            ]
        else:
            request.setdefault("ranges", []).append(word)
    return request


LESS_WORK = {
    "preflop": {"stacks": "8,9,10", "line": "F", "tolerance": 0.05},
    "review": {"max_big_blinds": 4},
    "variance": {"games": 2, "entries": 9},
}


def quick_request(name):
    return example_request(name) | LESS_WORK.get(name, {})


@pytest.mark.slow
@pytest.mark.parametrize("name", COMMANDS)
def test_the_api_equals_the_commands_json(client, cli, name):
    response = client.post(f"/api/v1/{name}", json=example_request(name))
    typed = json.dumps(cli.json(name, *shlex.split(load(name).example)))
    assert response.json() == json.loads(typed.replace("examples/sit-and-go/", ""))


def test_json_values_and_uploads_work_like_text(client, cli):
    request = {**DEAL, "names": ["A", "B", "C"], "lock": {"A": 400}, "reserve": 100}
    typed = "--stacks 5000,3000,2000 --prizes 500,300,200 --names A,B,C --lock A=400 --reserve 100"
    expected = cli.json("deal", *typed.split())
    assert client.post("/api/v1/deal", json=request).json() == expected
    workbook = client.post("/page/deal.xlsx", json=request).content
    request["stacks"] = {"base64": base64.b64encode(workbook).decode()}
    assert client.post("/api/v1/deal", json=request).json() == expected


@pytest.mark.parametrize(
    ("change", "field", "words"),
    [
        ({"stacks": [5, "1O0"]}, "stacks", 'stack 2 is "1O0"'),
        ({"stacks": "pyproject.toml"}, "stacks", "empty|not a number"),
        ({"stacks": [{"": "x"}]}, "stacks", "no amounts|not"),
        ({"output": "deal.csv"}, "output", "takes no"),
        ({"prizes": None}, "prizes", "missing"),
        ({"reserve": [1]}, "reserve", "one number"),
        ({"stacks": "50001x5chips"}, "stacks", "limit of 50,000"),
        ({"stacks": {"base64": "?"}}, "stacks", "base64"),
    ],
)
def test_bad_input_gets_422_with_its_field(client, change, field, words):
    response = client.post("/api/v1/deal", json=DEAL | change)
    assert (response.status_code, response.json()["field"]) == (422, field)
    assert any(part in response.json()["message"] for part in words.split("|"))


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"stacks": None}, "missing"),
        ({"prizes": None}, "missing"),
        ({"prizes": None, "curve": "standard"}, "missing"),
        ({"stacks": "50001x5chips"}, "limit"),
        ({"stacks": {"base64": "?"}}, "unreadable"),
        ({"reserve": [1]}, "invalid"),
    ],
)
def test_a_refusal_has_a_code(client, change, code):
    response = client.post("/api/v1/deal", json=DEAL | change)
    assert (response.status_code, response.json()["code"]) == (422, code)


@pytest.mark.parametrize("route", ["/api/v1/review", "/page/review"])
def test_a_request_names_no_file_address_or_workers(client, server, route):
    def refusal(request):
        return json.loads(client.post(route, json=request).text.splitlines()[-1])["message"]

    assert "no hands here" in refusal({"text": str(ROOT / "examples/sit-and-go")})
    assert "takes no workers" in refusal({"text": "", "workers": 2})
    assert "takes no scheduler" in refusal({"text": "", "scheduler": server})


def test_a_zip_that_unpacks_past_the_limit_is_refused(client):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("hands.txt", bytes(200_000_001))
    request = {"text": {"base64": base64.b64encode(packed.getvalue()).decode()}}
    for name in ("hands", "review", "results"):
        assert "200 MB" in client.post(f"/api/v1/{name}", json=request).json()["message"]


def test_a_key_given_twice_is_refused_but_two_players_may_share_a_name(client):
    body = '{"stacks": {"Al": 5, "Al": 3}, "prizes": [9]%s}'
    assert client.post("/api/v1/deal", content=body % "").json()["player_count"] == 2
    assert "twice" in client.post("/api/v1/deal", content=body % ', "prizes": [7]').text


def test_request_limits(client):
    assert client.post("/api/v1/deal", content=b"[1").status_code == 422
    assert client.post("/api/v1/deal", content=iter([b" " * 10**6] * 21)).status_code == 413
    for name, request in [
        ("finish", {"stacks": "3000x5chips"}),
        ("payouts", {"pool": 10**9, "places": 10**6}),
        ("bubble", {**DEAL, "players_left": 60_000, "chips_in_play": 10**9}),
    ]:
        assert "limit" in client.post(f"/api/v1/{name}", json=request).json()["message"]


def test_a_large_request_is_answered_beside_small_ones(client):
    # A tolerance of 0 is never met, so this goes on until the connection closes.
    endless = {"stacks": list(range(9, 19)), "blinds": "0.5/1", "chip_ev": True, "tolerance": 0}
    with client.stream("POST", "/page/pushfold", json=endless) as large:
        steps = (json.loads(line)["progress"][0] for line in large.iter_lines())
        before = next(done for done in steps if done)
        assert {client.post("/api/v1/deal", json=DEAL).status_code for _ in range(5)} == {200}
        assert next(done for done in steps if done > before)


async def replies(runner, *requests):
    jobs_ = [jobs.Job("command", "equity", json.dumps(one).encode()) for one in requests]
    return [[step async for step in runner.run(job)][-1] for job in jobs_]


LARGE = {"stacks": "50000x5chips", "prizes": "7500x$100"}


@pytest.mark.slow
def test_only_small_work_is_done_in_the_server_and_none_on_its_event_loop(monkeypatch):
    done_here = []

    def do(*args):
        reply = jobs.do(*args)
        done_here.append((reply.status, threading.current_thread() is threading.main_thread()))
        return reply

    monkeypatch.setattr(running, "do", do)
    with closing(running.JobRunner()) as runner:
        small, large = asyncio.run(replies(runner, DEAL, LARGE))
    assert (small.status, large.status, done_here) == (200, 200, [(200, False), (422, False)])
    assert json.loads(large.content)["players"][0]["equity"] == pytest.approx(15)


@pytest.mark.parametrize(
    ("name", "change", "is_slow"),
    [
        ("deal", {}, False),
        ("deal", {"names": ["base64", "look_ahead", "Cy"]}, False),
        ("deal", {"look_ahead": 1}, True),
        ("sheet", {"look_ahead": 1}, True),
        ("read", {"stacks": {"base64": ""}}, True),
        ("charts", {}, True),
    ],
)
def test_the_declarations_say_which_jobs_go_straight_to_a_worker(name, change, is_slow):
    assert jobs.is_slow(jobs.Job("view", name, json.dumps(DEAL | change).encode())) == is_slow


@pytest.mark.slow
def test_a_large_request_is_answered_after_an_idle_worker_has_died():
    others = set(multiprocessing.active_children())
    with closing(running.JobRunner()) as runner:
        for _ in range(2):
            assert asyncio.run(replies(runner, LARGE))[0].status == 200
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()


def test_scripts_keep_their_type_whatever_the_system_says():
    for ending in (".js", ".css", ".svg"):
        mimetypes.add_type("text/plain", ending)  # as the Windows registry can
    local = httpx.AsyncClient(transport=httpx.ASGITransport(create_app()))
    names = ("page.js", "style.css", "icon.svg")
    files = [asyncio.run(local.get(f"http://localhost/static/{name}")) for name in names]
    kinds = [file.headers["content-type"].partition(";")[0] for file in files]
    assert kinds == ["text/javascript", "text/css", "image/svg+xml"]


def test_hosts_origins_and_headers(client):
    assert client.get("/", headers={"Host": "other.example"}).status_code == 400
    assert (
        client.post(
            "/api/v1/deal", json=DEAL, headers={"Origin": "http://other.example"}
        ).status_code
        == 403
    )
    assert client.get("/", headers={"Host": "localhost.other.example"}).status_code == 400
    for port, status in [(1234, 200), (1235, 403)]:  # another port is another site
        headers = {"Host": "localhost:1234", "Origin": f"http://localhost:{port}"}
        assert client.post("/api/v1/deal", json=DEAL, headers=headers).status_code == status
    page = client.get("/", headers={"Host": "localhost:1234"})
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert "set-cookie" not in page.headers
    assert [client.get(path).status_code for path in ("/docs", "/api/v1/serve")] == [404, 404]


def test_a_busy_port_is_one_plain_error(cli, server):
    assert "Try another --port" in cli.error("serve", "--port", server.rpartition(":")[2])


@pytest.mark.slow
@pytest.mark.parametrize("name", COMMANDS)
def test_schemathesis_finds_no_server_error(client, server, name):
    operation = schemathesis.openapi.from_dict(client.get("/openapi.json").json())[
        f"/api/v1/{name}"
    ]["POST"]

    # Nearly every random request is refused, so a good one checks the schema of an answer.
    answered = client.post(f"/api/v1/{name}", json=quick_request(name))
    assert answered.status_code == 200
    operation.validate_response(answered)

    # Shrinking a request that times out would take hours.
    @settings(max_examples=30, phases=[Phase.generate])
    @given(operation.as_strategy())
    def check(case):
        response = client.post(case.path, content=json.dumps(case.body))
        assert response.status_code in (200, 422)
        operation.validate_response(response)

    check()


ODD = [
    0,
    -1,
    1,
    2,
    0.5,
    1e-300,
    1e300,
    10**30,
    "",
    " ",
    "0%",
    "100%",
    "1/2",
    "1=1",
    "1=1e70",
    "$5",
    "\ud800",
    "²",
    "AA",
    True,
    [],
    {},
    [[]],
    [0],
    [1, 1e-9],
    ["1", "2"],
    {"1": None},
]


@pytest.mark.slow
@pytest.mark.parametrize("name", COMMANDS)
def test_one_odd_option_in_a_good_request_is_never_a_crash(name):
    keys = st.sampled_from([option.name for option in load(name).request_options])
    good, answered = quick_request(name), []

    def status(request, form):
        job = jobs.Job("command", name, json.dumps(request).encode(), form)
        return jobs.do(job, Budget(100, 100, workers=1), lambda *_: None).status

    @settings(max_examples=150)
    @given(st.dictionaries(keys, st.sampled_from(ODD), min_size=1, max_size=2))
    def check(change):
        statuses = {status(good | change, form) for form in ("json", "table")}
        assert statuses <= {200, 422}
        if statuses == {200}:
            answered.append(change)

    assert [status(good, form) for form in ("json", "table")] == [200, 200]
    check()
    # These three take only files and an encoding, and no odd value is either of those.
    if name not in ("night", "league", "hands"):
        assert len(answered) >= 3


def test_moving_through_a_tree_solves_nothing():
    from icmkit.core import limits
    from icmkit.pages import jobs, solved

    def ask(**changes):
        asked = {"stacks": [20, 21], "blinds": "0.5/1", "chip_ev": True} | changes
        job, steps = jobs.Job("view", "preflop", json.dumps(asked).encode()), []
        is_known = jobs.is_solved(job)
        reply = jobs.do(job, limits.FULL, lambda *step: steps.append(step))
        if reply.solved:
            solved.keep(reply.solved)
        return json.loads(reply.content)["line"], is_known, bool(steps)

    assert ask() == ("", False, True)
    assert ask(line="C R") == ("C R3", True, False)
    assert ask(line="C R3", open="2.5") == ("C", False, True)


def test_the_deal_view_gives_the_agreed_amounts(client):
    asked = {"stacks": [5, 5], "prizes": [700, 300], "save": 100, "from": "first", "tip": "10%"}
    reply = json.loads(client.post("/page/deal", json=asked).text.splitlines()[-1])
    agreed = reply["agreed"]
    assert (agreed["amounts"], agreed["reserve"], agreed["tip"]) == (
        ["405.00"] * 2,
        "0.00",
        "90.00",
    )
    assert agreed["prizes"] == ["600.00", "300.00", "100.00"]


def test_a_call_on_the_turn_with_a_side_pot(client):
    request = {"stacks": [600, 5000, 4000], "prizes": [50, 30, 20], "hero": 3, "against": [1, 2]}
    request |= {"hand": "KsKc", "range": ["AhAd", "QsQc"], "board": "Kd 7h 2c 9s"}
    request |= {"earlier": {"1": 600, "2": 1400, "3": 1400}}
    answer = client.post("/api/v1/call", json=request).json()
    assert (answer["verdict"], answer["pot"], answer["to_call"]) == ("call", 3400, 2600)
    assert answer["hand_equity"] == pytest.approx(40 / 42)  # only the last two aces beat the set
