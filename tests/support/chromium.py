"""Finds a Chromium or Chrome, or installs one, and starts it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def apt_install(*packages):
    """True if Debian's package manager is here and installed them."""
    if not shutil.which("apt-get"):
        return False
    root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    print(f"Installing {' '.join(packages)} with apt-get…", flush=True)
    steps = (["update", "-qq"], ["install", "-y", "-qq", *packages])
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return all(
        subprocess.run([*root, "apt-get", *step], env=environment, stdout=subprocess.DEVNULL).returncode == 0
        for step in steps
    )


def _found(playwright):
    places = [os.environ.get("DESCENT_CHROMIUM"), *map(shutil.which, NAMES), *PLACES]
    return next((p for p in [*places, playwright.chromium.executable_path] if p and Path(p).is_file()), None)


def executable(playwright):
    if not _found(playwright):
        download = [sys.executable, "-m", "playwright", "install", "chromium"]
        if subprocess.run(download, capture_output=True).returncode:
            apt_install("chromium")
    if path := _found(playwright):
        return path
    raise RuntimeError("No Chromium or Chrome was found or could be installed. Set DESCENT_CHROMIUM to one.")


def launch(playwright):
    return playwright.chromium.launch(executable_path=executable(playwright), args=QUIET)
