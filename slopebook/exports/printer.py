"""Print a document with a browser that is already installed."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from slopebook.errors import Mistake

SETTING = "SLOPEBOOK_BROWSER"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge", "msedge")
MAC_APPS = ("Google Chrome", "Microsoft Edge", "Chromium")
WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "Chromium/Application/chrome.exe",
)
FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-extensions",
    # Without these, a new profile may stop to ask for the system's keychain.
    "--use-mock-keychain",
    "--password-store=basic",
    "--no-pdf-header-footer",
    "--generate-pdf-document-outline",
)
SECONDS, SECONDS_PER_MB = 120, 20


def find_browser() -> str:
    if chosen := os.environ.get(SETTING):
        if not (found := shutil.which(chosen)):
            raise Mistake(f'{SETTING} is "{chosen}", which is not a program')
        return found
    macs = [f"{home}/Applications/{app}.app/Contents/MacOS/{app}" for home in ("", Path.home()) for app in MAC_APPS]
    folders = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
    windows = [os.path.join(folder, program) for folder in folders for program in WINDOWS_PROGRAMS]
    for found in filter(None, map(shutil.which, [*NAMES, *macs, *windows])):
        return found
    raise Mistake(
        f"a PDF needs Chrome, Edge or Chromium, and none was found; install one, or set {SETTING} to its path"
    )


def print_pdf(browser: str, html: str) -> bytes:
    # A browser from a snap can see no folder but the user's own.
    parent = Path.home() if sys.platform == "linux" and _is_snap(browser) else None
    with tempfile.TemporaryDirectory(prefix="slopebook-", dir=parent, ignore_cleanup_errors=True) as name:
        folder = Path(name)
        source, target, log = folder / "book.html", folder / "book.pdf", folder / "log"
        source.write_text(html, encoding="utf-8")
        as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        places = [f"--user-data-dir={folder / 'profile'}", f"--print-to-pdf={target}", source.as_uri()]
        _run([browser, *FLAGS, *as_root, *places], log, SECONDS + SECONDS_PER_MB * len(html) // 10**6)
        content = target.read_bytes() if target.exists() else b""
        if not content.rstrip().endswith(b"%%EOF"):
            said = log.read_text(encoding="utf-8", errors="replace").strip().rpartition("\n")[2]
            raise Mistake(f"{browser} did not print the PDF{said and ': '}{said}")
        return content


def _is_snap(browser: str) -> bool:
    """Ubuntu's chromium-browser is a script that starts the snap."""
    return browser.startswith("/snap/") or (
        browser.endswith("chromium-browser") and os.path.exists("/snap/bin/chromium")
    )


def _run(command: list[str], log: Path, seconds: int) -> None:
    with log.open("wb") as said:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=said, stderr=said, start_new_session=True)
    try:
        process.wait(seconds)
    except subprocess.TimeoutExpired:
        raise Mistake(f"{command[0]} had not printed the PDF after {seconds} seconds") from None
    finally:
        # On Windows the browser's helpers end with it; elsewhere they share its process group.
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
