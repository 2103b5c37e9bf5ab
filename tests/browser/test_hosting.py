"""Installed, framed, restarted and replicated."""

import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import ExitStack

import psutil
import pytest
from playwright.sync_api import expect

from mlviz.ui import serve
from scripts import drive
from scripts.drive import ROOT, settle, visit


def stats(page):
    return page.locator(".readout .stats").all_text_contents()


def choose(page, label):
    page.get_by_role("button", name=label, exact=True).click()
    page.wait_for_url(f"**kernel={label.lower()}**")
    settle(page)


def test_the_wheel_serves_the_whole_app_from_any_folder(tmp_path, new_page):
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT],
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name.split("/")[0] for name in wheel.namelist()} == {"mlviz", "mlviz-0.1.0.dist-info"}
        wheel.extractall(tmp_path / "site")
    port, environment = drive.free_port(), os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    command = [sys.executable, "-m", "mlviz", "--headless", "--port", str(port)]
    with drive.running(command, port, cwd=tmp_path, env=environment) as server:
        listening = {
            each.laddr.ip
            for each in psutil.Process(server.process.pid).net_connections()
            if each.status == "LISTEN"
        }
        assert listening == {"127.0.0.1"}
        page = new_page(dark=True)
        visit(page, f"{server.url}/images")
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(17, 21, 28)")
        page.get_by_role("link", name="mlviz").click()
        page.wait_for_function("[...document.images].filter(image => image.naturalWidth > 100).length === 12")
        page.context.close()


def test_classroom_opens_to_the_network_and_prints_the_address(monkeypatch, capsys):
    given = {}
    monkeypatch.setattr(serve.st.App, "run", lambda app, config: given.update(config))
    monkeypatch.setattr(serve, "network_address", lambda: "room.example")
    monkeypatch.setenv("MLVIZ_URL", "")
    monkeypatch.setattr(sys, "argv", ["mlviz", "--classroom", "--port", "9000"])
    serve.main()
    printed = capsys.readouterr().out
    assert given["server.address"] == "0.0.0.0"
    assert os.environ["MLVIZ_URL"] == "http://room.example:9000"
    assert "http://room.example:9000" in printed and "█" in printed


def test_in_a_frame_under_a_path_prefix(page):
    with drive.server(prefix="/~/+") as server:
        page.goto(f"{server.url}/_stcore/health")
        page.set_content(
            f'<iframe src="{server.url}/svm?data=moons" style="width:1340px;height:740px"></iframe>'
        )
        frame = page.frame_locator("iframe")
        frame.get_by_role("button", name="RBF").click()
        expect(frame.get_by_role("slider", name="γ (gamma)")).to_be_visible()
        frame.get_by_role("button", name="Share").click()
        link = frame.get_by_test_id("stCode").first
        expect(link).to_contain_text(f"http://127.0.0.1:{server.port}/svm?")
        expect(link).to_contain_text("kernel=rbf")
        page.context.close()


def test_an_open_page_survives_a_restart(page):
    with drive.server() as server:
        visit(page, f"{server.url}/svm?data=moons&n=40")
        page.get_by_role("button", name="Add", exact=True).click()
        page.mouse.click(*drive.pixel(page, 0, 2.5))
        choose(page, "RBF")
        before, address = stats(page), page.url
        epoch = "document.querySelector('.mlviz').instrument.message.epoch"
        old = page.evaluate(epoch)
    with drive.server(port=server.port):
        page.wait_for_function(f"old => {epoch} !== old", arg=old)
        assert (stats(page), page.url) == (before, address)
        choose(page, "Linear")
        assert page.url == address.replace("rbf", "linear"), "an old operation was applied again"
        page.context.close()


@pytest.mark.nginx
def test_two_replicas_behind_nginx_and_one_stops(tmp_path, new_page):
    environment, port = os.environ | {"STREAMLIT_SERVER_COOKIE_SECRET": "shared"}, drive.free_port()
    with ExitStack() as stack:
        replicas = [stack.enter_context(drive.server(env=environment)) for _ in range(2)]
        site = (ROOT / "docs" / "nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
        site = site.replace(":8501;", f":{replicas[0].port} ;").replace(":8502;", f":{replicas[1].port} ;")
        folders = "".join(
            f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; pid {tmp_path}/pid; events {{}} http {{ access_log off; {folders}\n{site} }}"
        )
        command = [
            shutil.which("nginx") or "/usr/sbin/nginx",
            "-e",
            "stderr",
            "-c",
            str(tmp_path / "nginx.conf"),
        ]
        front = stack.enter_context(drive.running(command, port))

        page = new_page()
        visit(page, f"{front.url}/svm?data=moons")
        choose(page, "RBF")
        before = stats(page)
        in_use = [
            each
            for each in replicas
            if any(
                c.status == "ESTABLISHED" and c.laddr.port == each.port
                for c in psutil.Process(each.process.pid).net_connections()
            )
        ]
        assert len(in_use) == 1, "a visitor stays on one replica"
        epoch = "document.querySelector('.mlviz').instrument.message.epoch"
        old = page.evaluate(epoch)
        in_use[0].process.terminate()
        page.wait_for_function(f"old => {epoch} !== old", arg=old)
        assert stats(page) == before
        choose(page, "Linear")
        assert stats(page) != before
        page.context.close()
