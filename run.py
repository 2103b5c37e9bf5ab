"""Set up what is needed in .venv, then run it. Needs only Python 3.11 or newer.

python run.py [--classroom] [--port N]    serve the app
python run.py test [pytest options]       run the tests
python run.py lint                        ruff, mypy, import rules, and ESLint (which needs Node.js)
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
BIN = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / "python"


def call(*command: str | Path) -> None:
    if code := subprocess.call(command, cwd=ROOT):
        sys.exit(code)


def install(developer: bool) -> None:
    import tomllib  # not at the top, so that an older Python gets a sentence and no traceback

    extras = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    tools = extras["dev"] if developer else []
    wanted = "\n".join([(ROOT / "requirements.txt").read_text("utf-8"), *tools])
    stamp = BIN.parent / "installed.txt"
    if not (stamp.exists() and stamp.read_text("utf-8").startswith(wanted)):
        print("Installing into .venv. This happens once.", flush=True)
        venv.create(BIN.parent, with_pip=True, symlinks=os.name != "nt")
        call(PYTHON, "-m", "pip", "install", "--quiet", "-r", "requirements.txt", *tools)
        stamp.write_text(wanted, "utf-8")


def get_browser() -> None:
    """Debian's Chromium where we may install it, since that brings its libraries; elsewhere Playwright's."""
    found = "from scripts.drive import installed_browser as found; raise SystemExit(not found())"
    if subprocess.call([PYTHON, "-c", found], cwd=ROOT) == 0:
        return
    release = Path("/etc/os-release")
    if (
        release.exists()
        and "\nID=debian" in release.read_text("utf-8")
        and os.access("/var/lib/dpkg", os.W_OK)
    ):
        call("apt-get", "update", "-qq")
        call("apt-get", "install", "-y", "-qq", "chromium")
    else:
        call(PYTHON, "-m", "playwright", "install", "chromium")


def lint() -> None:
    call(BIN / "ruff", "check")
    call(BIN / "ruff", "format", "--check")
    call(BIN / "mypy")
    call(BIN / "lint-imports")
    npm = shutil.which("npm") or sys.exit("Linting the JavaScript needs Node.js 20 or newer.")
    call(npm, "install", "--silent", "--no-audit", "--no-fund", "--no-package-lock")
    call(npm, "run", "--silent", "lint")


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("mlviz needs Python 3.11 or newer.")
    task, options = (sys.argv[1:] or [""])[0], sys.argv[2:]
    install(developer=task in ("test", "lint"))
    if task == "test":
        get_browser()
        call(PYTHON, "-m", "pytest", "-q", "-n", "2", "--dist", "worksteal", *options)
    elif task == "lint":
        lint()
    else:
        call(PYTHON, "-m", "mlviz", *sys.argv[1:])


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
