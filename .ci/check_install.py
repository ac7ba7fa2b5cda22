"""Install the tutor into a clean environment, and use all of it from outside the checkout.

`python .ci/check_install.py [wheel|git|pip|lowest]`: a built wheel, the last commit by git URL, pip on the folder, or
the folder with the lowest versions that it allows.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from firefox import firefox
from playwright.sync_api import expect

CHECKOUT = Path(__file__).resolve().parents[1]
# Not by PYTHONPATH, which would lend the checkout to the installed copy too.
sys.path.append(str(CHECKOUT))

from research.browser import Server, chromium  # noqa: E402

PATIENCE_MS = 300_000

# An address, and what only the right page shows.
PAGES = {
    "page=play&seed=42&players=2": '[data-card="84"]',
    "page=learn&lesson=1": "[data-pile=a]",
    "page=review&example=1": "[data-pile=a]",
    "page=review&tab=position": "[data-cell='50']",
    "page=classroom": 'a[href*="demo=6"]',
    **{f"page=classroom&demo={number}": "main h1" for number in range(1, 9)},
}


def run(*command, **options):
    return subprocess.run([*map(str, command)], check=True, stdout=subprocess.PIPE, **options).stdout


def install(source, work):
    """The new environment's folder of programs."""
    programs = work / "venv" / ("Scripts" if os.name == "nt" else "bin")
    if source == "pip":
        run(sys.executable, "-m", "venv", work / "venv")
        run(programs / "python", "-m", "pip", "install", "--quiet", CHECKOUT)
        return programs
    if source == "wheel":
        run("uv", "build", "--quiet", "--out-dir", work / "dist", CHECKOUT)
        wanted = [next((work / "dist").glob("*.whl"))]
    elif source == "lowest":
        # Only what a requirements file names counts as direct.
        wanted = ["--resolution", "lowest-direct", "-r", CHECKOUT / "pyproject.toml", CHECKOUT]
    else:
        wanted = [f"git+{CHECKOUT.as_uri()}"]
    run("uv", "venv", "--quiet", "--python", sys.executable, work / "venv")
    run("uv", "pip", "install", "--quiet", "--python", work / "venv", *wanted)
    return programs


def check_files(programs, work):
    """Weights, lessons, catalogues, scripts and notebooks: whatever is committed is installed."""
    where = run(programs / "python", "-c", "import thegame; print(thegame.__path__[0])", cwd=work, text=True)
    package = Path(where.strip())
    assert package.is_relative_to(work), f"thegame was imported from {package}"
    committed = run("git", "ls-files", "thegame", "notebooks", "tutor.py", cwd=CHECKOUT, text=True).splitlines()
    places = [package.parent / name if name.startswith("thegame/") else package / "app" / name for name in committed]
    assert places and not (missing := [place for place in places if not place.is_file()]), missing


def check_commands(programs, work):
    (work / "deal.game").write_text("players: 2\nseed: 42\n", encoding="utf-8")
    hint = json.loads(run(programs / "thegame", "--lang", "ru", "hint", "--json", "deal.game", cwd=work))
    assert not hint["options"][0]["reasons"][0].isascii(), hint
    run(programs / "thegame", "copy", "mine", cwd=work)
    notebook = work / "mine" / "notebooks" / "position.py"
    edited = notebook.read_text(encoding="utf-8").replace("    return\n", '    "Edited by a teacher"\n    return\n', 1)
    notebook.write_text(edited, encoding="utf-8")


def check_pages(programs, work):
    with chromium() as browser:
        serve = [str(programs / "thegame"), "serve"]
        # A page closes before its server, or it would keep calling it while the next one starts.
        with Server(command=serve) as server, browser.new_page() as page:
            # English is in the source, so two pages do for it; Russian needs files that might be left out.
            visits = [(address, "en", "Play") for address in list(PAGES)[:2]]
            for address, language, first_tab in visits + [(address, "ru", "Играть") for address in PAGES]:
                print(f"{address}&lang={language}", flush=True)
                page.goto(f"{server.url}?{address}&lang={language}", timeout=PATIENCE_MS)
                expect(page.locator("header nav a").first).to_have_text(first_tab)
                expect(page.locator(PAGES[address]).first).to_be_attached()
            assert "Traceback" not in server.log, server.log
        with Server(command=[*serve, str(work / "mine")]) as server, browser.new_page() as page:
            page.goto(f"{server.url}?page=review&tab=position", timeout=PATIENCE_MS)
            expect(page.get_by_text("Edited by a teacher")).to_be_visible()


def check_lowest(programs, work):
    """The check would be empty if the resolver had taken the newest versions after all."""
    installed = json.loads(run("uv", "pip", "list", "--quiet", "--format", "json", "--python", work / "venv"))
    versions = {each["name"]: each["version"] for each in installed}
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for name, lowest in re.findall(r"([\w-]+)>=([\d.]+)", " ".join(project["dependencies"])):
        assert f"{versions[name]}.".startswith(f"{lowest}."), f"{name} is at {versions[name]}, not {lowest}"


def check_table_and_room(programs, work):
    """In Firefox, since all other checks use Chromium."""
    ranges = "all('.tg-chart[aria-label*=\"Pile A takes\"]')[0]"
    with Server(command=[str(programs / "thegame"), "serve"]) as server, firefox() as page:
        page.goto(f"{server.url}?page=play&seed=42&players=2&lang=en")
        page.click('[data-card="9"]')
        page.click('[data-pile="a"]')
        page.wait_for("all('[data-pile=a][data-top=\"9\"]').length && !all('#tg-too-old').length")
        # A chart is drawn only in sight.
        page.wait_for(
            f"{ranges}.scrollIntoView(), all('svg text', {ranges}).some((it) => it.textContent === 'takes 10–99')"
        )
        page.wait_for(f"all('.mark-rule line', {ranges}).some((bar) => bar.getBoundingClientRect().width > 10)")
        # Its notice of a late layout is no failure.
        assert not [error for error in page.errors if "ResizeObserver loop" not in error], page.errors

        page.goto(f"{server.url}?page=classroom&demo=1&lang=en")
        page.click('button[data-action="room"]')
        page.wait_for("all('.tb-code').some((code) => /[0-9]{3}/.test(code.textContent))")
        assert "Traceback" not in server.log, server.log


def main(source="wheel"):
    if source not in ("wheel", "git", "pip", "lowest"):
        sys.exit(__doc__)
    expect.set_options(timeout=PATIENCE_MS)
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder).resolve()
        programs = install(source, work)
        # From here on, files and the console are ASCII unless the code says otherwise.
        os.environ.update(LC_ALL="C", PYTHONCOERCECLOCALE="0", PYTHONUTF8="0")
        further = check_lowest if source == "lowest" else check_pages
        for check in (check_files, check_commands, further, check_table_and_room):
            check(programs, work)
    print(f"The tutor works when installed ({source}).")


if __name__ == "__main__":
    main(*sys.argv[1:2])
