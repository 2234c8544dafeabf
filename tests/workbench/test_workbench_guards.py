"""Nobody else gets in."""

import http.client
import re
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from support import AWKWARD_NAMES, write_roster
from workbenches import Tab, running

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("workbench guards")]

SCRIPTS = ["<img src=x onerror=window.ran=1>", "</script><script>window.ran=1</script>", "{{ 7*7 }}${window.ran=1}`"]
SOCKET = "_nicegui_ws/socket.io/?EIO=4&transport="


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guards")
    rows = write_roster(folder / "army.csv", [*SCRIPTS, *AWKWARD_NAMES]).read_text().splitlines()
    (folder / "army.csv").write_text(
        "\n".join([f"{rows[0]},<i>notes</i>", *rows[1:3], rows[3].replace(",3,4,", ",5,5,"), *rows[4:]])
    )
    (folder / "secret.toml").write_text("the secret")
    opener = folder.parent / "opener"
    opener.write_text(
        f'#!/bin/sh\necho "$1" > {folder.parent}/opened.part && mv {folder.parent}/opened.part {folder.parent}/opened\n'
    )
    opener.chmod(0o700)
    with running(folder, "army.csv", "--effort", "quick", "--scenario", "close", BROWSER=str(opener)) as process:
        process.folder, parts = folder, urlsplit(process.address)
        process.port, process.root = parts.port, parts.path
        yield process


def get(served, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", served.port)
    connection.request("GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()})
    response = connection.getresponse()
    return response.status, response.read().decode(errors="replace"), response.headers


def test_it_listens_on_127_0_0_1_alone(served):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{32}/", served.address)
    if not Path("/proc/net/tcp").exists():
        pytest.skip("it reads Linux's table of sockets")
    rows = (line.split() for table in Path("/proc/net").glob("tcp*") for line in table.read_text().splitlines()[1:])
    assert [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{served.port:04X}")] == [
        f"0100007F:{served.port:04X}"
    ]


def test_without_the_key_no_page_file_or_socket_answers(served):
    status, page, _ = get(served, served.root)
    assert status == 200
    script = re.search(r'src="/[\w-]+/(_nicegui/[^"]+\.js)"', page)[1]
    paths = ["", "static/workbench.css", script, f"{SOCKET}polling", "favicon.ico"]
    assert [get(served, served.root + each)[0] for each in paths] == [200] * len(paths)
    for root in (
        "/",
        served.root[:-2] + "/",
        served.root[:-1] + "x/",
        served.root.swapcase(),
        f"/x/..{served.root}",
        "/%C5%BC/",
    ):
        for path in (*paths, "made/0/screen.svg", "docs", "openapi.json"):
            status, body, _ = get(served, root + path)
            assert (status, served.root in body) == (403, False)
    with connect(f"ws://127.0.0.1:{served.port}{served.root}{SOCKET}websocket", proxy=None) as opened:
        assert "sid" in opened.recv()
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{served.port}/{SOCKET}websocket", proxy=None)


def test_other_hosts_and_origins_are_refused_even_with_the_key(served):
    own = f"127.0.0.1:{served.port}"
    assert get(served, served.root, Origin=f"http://{own}")[0] == 200
    for host in ("example.invalid", f"example.invalid:{served.port}", "127.0.0.1", f"{own}.example.invalid", ""):
        assert get(served, served.root, Host=host)[0] == 403
    for origin in ("http://example.invalid", "null", f"https://{own}", f"http://127.0.0.1:{served.port + 1}"):
        assert [get(served, served.root + each, Origin=origin)[0] for each in ("", f"{SOCKET}polling")] == [403, 403]
        with pytest.raises(InvalidStatus, match="403"):
            connect(f"ws://{own}{served.root}{SOCKET}websocket", origin=origin, proxy=None)
    _, page, headers = get(served, served.root, X_Forwarded_Prefix="/elsewhere")
    assert "/elsewhere" not in page
    assert (headers["Referrer-Policy"], headers["Set-Cookie"]) == ("no-referrer", None)
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]


def test_the_browser_is_started_with_an_address_that_works_once(served):
    while not (opened := served.folder.parent / "opened").exists():
        time.sleep(0.05)
    ticket = urlsplit(opened.read_text().strip()).path
    assert ticket != served.root
    assert get(served, ticket)[2]["Location"] == served.address
    assert get(served, ticket)[0] == 403


def test_no_address_leads_to_a_file(served):
    secret = str(served.folder / "secret.toml")
    for path in (
        "secret.toml",
        "army.csv",
        f"static/{'../' * 12}{secret}",
        f"static/{'%2e%2e/' * 12}{secret}",
        f"static/{secret}",
        f"made/0/{secret}",
        "static/../server.py",
    ):
        status, body, _ = get(served, served.root + path)
        assert (status, "the secret" in body) == (404, False)


def test_names_stay_text_and_the_page_names_no_file_and_runs_no_code(served, browser):
    tab, before = Tab(browser, served.address), sorted(served.folder.iterdir())
    tab.stands()
    assert [tab.cell(2 + row, "name").inner_text() for row in range(3)] == SCRIPTS
    tab.shows("<i>notes</i>")
    code = "__import__('pathlib').Path('ran').touch()"
    tab.type(2, "sh", code)
    tab.shows("Give a whole number from 1 to 10.")
    tab.press("Undo")
    tab.cell(2, "verdict").click()
    tab.press("Watch them fight")
    tab.page.locator(".board").wait_for()
    expect(tab.page.locator(".replay .key")).to_contain_text(SCRIPTS[0])
    tab.go("Odds")
    tab.shows("PDF for print")
    tab.fill("sh", code)
    tab.shows("is not allowed")
    tab.choose("Question", "Skirmish")
    names = tab.page.locator("[data-input]").evaluate_all("all => all.map(each => each.dataset.input)")
    assert "scenario" in names
    assert {"roster", "weapons", "special", "options"}.isdisjoint(names)
    expect(tab.page.locator('[data-input="scenario"] input:not([readonly])')).to_have_count(0)
    tab.menu("More", "Save under another name")
    tab.page.get_by_label("File name").fill("secret.csv")
    (served.folder / "secret.csv").write_text("the secret")
    tab.page.get_by_role("dialog").get_by_role("button", name="Save").click()
    tab.shows(re.compile("^secret.csv exists already"))
    assert (served.folder / "secret.csv").read_text() == "the secret"
    (served.folder / "secret.csv").unlink()
    tab.page.get_by_label("File name").fill("../outside.csv")
    tab.page.get_by_label("File name").press("Enter")
    tab.shows("Give a name with no folder")
    assert tab.page.evaluate("window.ran") is None
    assert (tab.faults, sorted(served.folder.iterdir())) == ([], before)
    assert {url.partition(served.root)[0] for url in tab.requests if not url.startswith("data:")} == {
        served.address.removesuffix(served.root)
    }


def test_a_port_that_is_taken_or_a_bad_start_is_an_error(served, cli):
    for line, message in (
        (f"--port {served.port}", f"port: {served.port} cannot be used"),
        ("missing.csv", "missing.csv: it cannot be read"),
        ("--weapons guns.csv", "--weapons: give the roster too"),
        ("--trials none", "trials: 'none' is not allowed"),
    ):
        status, out, err = cli(f"workbench --no-browser {line}")
        assert (status, out, message in err) == (2, "", True), err
