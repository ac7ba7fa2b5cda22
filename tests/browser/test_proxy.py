"""The tutor by a host name, and in a frame, and behind the manual's nginx block, all on loopback."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from research.browser import HOST, Server
from tests.browser.table_steps import action, expect_top, hand, play

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
MANUAL = Path(__file__).parents[2] / "docs" / "install.md"
REFUSED = ("WebSocket", "Failed to", "503", "426", "onnect")


@pytest.fixture(scope="module")
def proxied(browser, tmp_path_factory):
    """Three sites before one server: the manual's, one that drops Upgrade, and one that the server does not know."""
    if NGINX is None and not os.environ.get("CI"):
        pytest.skip("no nginx")
    with ExitStack() as stack:
        ports = [stack.enter_context(socket.create_server((HOST, 0))).getsockname()[1] for _ in range(3)]
    sites = [SimpleNamespace(url=f"http://{HOST}:{port}/game/") for port in ports]
    folder = tmp_path_factory.mktemp("nginx")
    with Server(command=(sys.executable, "-m", "thegame", "serve", "--public-url", sites[0].url)) as server:
        block = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[1]
        block = block.replace("2718", str(server.port))
        blocks = block, re.sub(r".*Upgrade.*", "", block), re.sub(r".* Host .*", "", block)
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        servers = "".join(
            f"server {{ listen {HOST}:{port}; {each} }}" for port, each in zip(ports, blocks, strict=True)
        )
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {scratch} {servers} }}"
        )
        with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "errors"]) as nginx:
            try:
                while not (folder / "pid").exists():
                    assert nginx.poll() is None, (folder / "errors").read_text()
                    time.sleep(0.05)
                yield server, *sites
            finally:
                nginx.terminate()
        assert "Traceback" not in server.log, server.log


def test_friends_play_under_a_sub_path_behind_nginx(visitor, proxied):
    _, site, *_ = proxied
    anna = visitor(at=site)
    action(anna, "invite").click()
    link = anna.locator("[data-invite]").get_attribute("data-invite")
    assert link.startswith(f"{site.url}?table=")
    boris = visitor(link.removeprefix(site.url), at=site)
    expect(anna).to_have_title(re.compile("2 of 2"))
    action(anna, "start").click()
    expect(anna.locator(".tg-chart[role=img]").first).to_be_visible()
    play(anna, f"{(lowest := hand(anna)[0])}a")
    expect_top(boris, "a", lowest)


def test_a_proxy_that_is_set_up_wrongly_is_named_to_the_visitor_and_in_the_log(visitor, proxied):
    server, _, without_sockets, unknown = proxied
    page = visitor("seed=42", at=without_sockets, tolerate=REFUSED)
    expect(page.get_by_text("does not let WebSocket connections through")).to_be_visible()
    assert page.url == f"{without_sockets.url}?seed=42" and "Upgrade header" in server.log
    page = visitor("lang=ru", at=unknown, tolerate=REFUSED)
    expect(page.get_by_text("указать адрес в --public-url")).to_be_visible()
    assert unknown.url.removesuffix("/game/") in server.log


def test_it_opens_by_a_host_name(visitor, server):
    # Chromium itself resolves every name under .localhost to this machine.
    named = SimpleNamespace(url=f"http://tutor.localhost:{server.port}/")
    play(visitor("seed=42", at=named, tolerate=[f"request to {named.url}"]), "9a")


def test_inside_another_sites_frame_it_offers_a_tab_of_its_own(visitor, server):
    other_site = SimpleNamespace(url=f"http://localhost:{server.port}/health")
    page = visitor(at=other_site, tolerate=["request to http://localhost", "404", *REFUSED])
    page.set_content(f'<iframe src="{server.url}?seed=42" width="900" height="600"></iframe>')
    with page.context.expect_page() as opened:
        page.frame_locator("iframe").get_by_role("link", name="Open in a new tab").click()
    play(opened.value, "9a")
