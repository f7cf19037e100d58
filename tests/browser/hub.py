"""Run the shipped class server on loopback, with stand-ins for its system accounts.

Only the password check and the change of account are replaced, since they need root.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.browser.lab import (
    SETTINGS,
    LabTab,
    free_port,
    private_jupyter,
    stop,
    store_setting,
    wait_until_serving,
)

SHIPPED = Path(__file__).parents[2] / "class-server" / "jupyterhub_config.py"
PROXY = "configurable-http-proxy"

ON_FREE_PORTS = """
load_subconfig({shipped!r})
c.JupyterHub.bind_url = {url!r}
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub_port}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy_port}"
"""
STAND_INS = """
import jupyterhub.auth

class Passwords(jupyterhub.auth.Authenticator):
    async def authenticate(self, handler, data):
        return data["username"] if data["password"] == data["username"] + "-password" else None

c.JupyterHub.authenticator_class = Passwords
c.Passwords.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r} + "/{{username}}"
c.Spawner.env_keep = ["PYTHONPATH", "JUPYTERLAB_SETTINGS_DIR"]
c.Spawner.args += ["--allow-root", "--LabApp.expose_app_in_browser=True", "--LabApp.news_url=None"]
"""
IMPATIENT_WITH_TERMINALS = """
c.Spawner.args = [a.replace("inactive_timeout=3600", "inactive_timeout=1") for a in c.Spawner.args]
c.Spawner.args += ["--TerminalManager.cull_interval=1"]
"""


class ClassServer:
    def __init__(self, stand_ins=True, further=""):
        self.home = Path(tempfile.mkdtemp(prefix="hub-"))
        self.url, self.log = f"http://127.0.0.1:{free_port()}", self.home / "hub.log"
        config = (ON_FREE_PORTS + STAND_INS * stand_ins + further).format(
            shipped=str(SHIPPED),
            url=self.url,
            hub_port=free_port(),
            proxy_port=free_port(),
            homes=str(self.home / "learners"),
        )
        (self.home / "jupyterhub_config.py").write_text(config, encoding="utf-8")
        self._env = private_jupyter(self.home)
        for name, values in SETTINGS.items():
            store_setting(self._env, name, values)
        self.start()

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "jupyterhub"],
                cwd=self.home,
                env=self._env,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        try:
            wait_until_serving(self.process, f"{self.url}/hub/api", self.log)
        except BaseException:
            self.close()
            raise

    def restart(self):
        stop(self.process)
        self.start()

    def folder(self, name):
        return self.home / "learners" / name / "my-course"

    def close(self):
        stop(self.process)
        shutil.rmtree(self.home, ignore_errors=True)


class Learner(LabTab):
    """One learner's own browser window on a class server."""

    def __init__(self, browser, url, name):
        super().__init__(browser)
        self.url, self.name = url, name
        self.page.on("dialog", lambda dialog: dialog.accept())

    def log_in(self, password=None):
        self.context.clear_cookies()
        self.page.goto(f"{self.url}/hub/login")
        self.page.get_by_label("Username").fill(self.name)
        self.page.get_by_label("Password").fill(password or f"{self.name}-password")
        self.page.get_by_role("button", name="Sign in").click()

    def wait_for_server(self):
        self.page.wait_for_url(f"**/user/{self.name}/lab**")

    def open(self, lesson):
        self.wait_for_server()
        self.page.goto(f"{self.url}/user/{self.name}/lab/tree/{lesson}")
        self.wait_for_kernel()
