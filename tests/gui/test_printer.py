"""What reaches a printer, seen in the spool of a CUPS server that the test runs for itself."""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from PySide6.QtCore import QLocale

from gui.export.print_dialog import usual_paper

CUPSD = shutil.which("cupsd", path="/usr/sbin:/usr/bin")
# A printer that would rather use Letter, on both sides, and has no A3.
PPD = """*PPD-Adobe: "4.3"
*LanguageEncoding: ISOLatin1
*NickName: "Home"
*ColorDevice: True
*cupsFilter2: "application/pdf application/pdf 0 -"
*OpenUI *PageSize: PickOne
*DefaultPageSize: Letter
*PageSize Letter: "<</PageSize[612 792]>>setpagedevice"
*PageSize A4: "<</PageSize[595 842]>>setpagedevice"
*CloseUI: *PageSize
*ImageableArea Letter: "18 36 594 756"
*ImageableArea A4: "18 36 577 806"
*PaperDimension Letter: "612 792"
*PaperDimension A4: "595 842"
*OpenUI *Duplex: PickOne
*DefaultDuplex: DuplexNoTumble
*Duplex None: "<</Duplex false>>setpagedevice"
*Duplex DuplexNoTumble: "<</Duplex true>>setpagedevice"
*CloseUI: *Duplex
"""
# In a process of its own, since CUPS's library looks for its server only once.
AT_THE_WINDOW = """
from PySide6.QtWidgets import QApplication
from tests.gui.user import User, answer, fill, press, until

app, user = QApplication([]), User(["monopoly-uk"])
for paper, *then in (["A4"], ["A3", answer("OK", "takes no A3 paper")]):
    user.expect(lambda ours: (fill(ours, "Paper", paper), press(ours, "Print")), answer("Print"))
    user.expect(*then)
    user.keys("Ctrl+P")
    until(lambda: not user.expected, 20)
user.quit()
assert not user.surprises, user.surprises
"""


@pytest.fixture
def cups():
    """The folder of a server with one stopped queue. It listens on a socket there, and no more."""
    with TemporaryDirectory() as name:  # a socket's path must be short
        home = Path(name)
        files = {
            "cupsd.conf": f"Listen {home}/socket\nBrowsing Off\nWebInterface No\n"
            "DirtyCleanInterval 0\n"
            "<Policy default>\n<Limit All>\nOrder deny,allow\n</Limit>\n</Policy>\n",
            "cups-files.conf": f"ServerRoot {home}\nRequestRoot {home}/spool\nStateDir {home}\n"
            f"CacheDir {home}\nErrorLog {home}/log\nAccessLog {home}/log\nPageLog {home}/log\n"
            f"Printcap {home}/printcap\n",
            "printers.conf": "<DefaultPrinter home>\nDeviceURI file:///dev/null\nState Stopped\n"
            "Accepting Yes\nShared No\n</DefaultPrinter>\n",
            "ppd/home.ppd": PPD,
        }
        for path, text in files.items():
            (home / path).parent.mkdir(exist_ok=True)
            (home / path).write_text(text)
        words = [CUPSD, "-f", "-c", home / "cupsd.conf", "-s", home / "cups-files.conf"]
        with subprocess.Popen(words) as server:
            while not (home / "socket").exists() and server.poll() is None:
                time.sleep(0.05)
            yield home
            server.terminate()


@pytest.mark.skipif(sys.platform != "linux" or not CUPSD, reason="needs Linux, with CUPS installed")
def test_a_job_is_one_sided_on_the_chosen_paper_or_is_not_sent(cups):
    env = os.environ | {"CUPS_SERVER": str(cups / "socket")}
    root = Path(__file__).parents[2]
    subprocess.run([sys.executable, "-c", AT_THE_WINDOW], cwd=root, env=env, timeout=90, check=True)
    (document,), (ticket,) = (list((cups / "spool").glob(kind)) for kind in ("d0*", "c0*[0-9]"))
    sheets = re.findall(rb"/MediaBox \[0 0 (\d+)\S* (\d+)", document.read_bytes())
    assert len(sheets) > 20 and set(sheets) == {(b"595", b"842")}
    assert b"media\0\2A4" in ticket.read_bytes() and b"sides\0\tone-sided" in ticket.read_bytes()


@pytest.mark.parametrize(
    ("locale", "paper"),
    [("en_US", "letter"), ("fr_CA", "letter"), ("es_MX", "letter"), ("fil_PH", "letter")]
    + [(locale, "a4") for locale in ("en_GB", "es_AR", "en_LR", "C")],
)
def test_the_usual_paper_is_that_of_the_country(qapp, locale, paper):
    before = QLocale()
    QLocale.setDefault(QLocale(locale))
    try:
        assert usual_paper() == paper
    finally:
        QLocale.setDefault(before)
