import json

import release

PAGES = "/ /call /pushfold /bubble /odds /payouts /review /results /about /sheet"


def test_released_pages_and_api_keys_are_still_there(client):
    assert {client.get(path).status_code for path in PAGES.split()} == {200}
    paths = client.get("/openapi.json").json()["paths"]
    terminal_only = {"format", "output", "all", "workers", "scheduler"}
    for command, flags in json.loads((release.FOLDER / "flags.json").read_text()).items():
        if command != "serve":
            body = paths[f"/api/v1/{command}"]["post"]["requestBody"]["content"]
            keys = {flag.lstrip("-").replace("-", "_") for flag in flags} - terminal_only
            assert keys <= set(body["application/json"]["schema"]["properties"])
