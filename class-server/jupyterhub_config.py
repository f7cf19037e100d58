"""JupyterHub for a class on one Linux machine. docs/class-server.md says how to run it."""

import os
import sysconfig

c = get_config()  # noqa: F821 - JupyterHub provides it

scripts = sysconfig.get_path("scripts")

# Passwords cross this connection, so it stays on loopback until you put HTTPS in front of it.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# A learner is a system account in the group "clustering", and logs in with its password.
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"clustering"}
c.Authenticator.allow_existing_users = False

# Each server runs under its learner's account. It first adds any lessons that they lack, and
# leaves word of newer versions where they will see it. A failure there must not lock them out.
c.JupyterHub.spawner_class = "localprocess"
c.Spawner.cmd = [
    "/bin/sh",
    "-c",
    """
    umask 077
    mkdir -p "$HOME/my-course"
    clustering-course start "$HOME/my-course" --no-launch > "$HOME/my-course/updates.txt" 2>&1
    exec jupyterhub-singleuser "$@"
    """,
    "start-learner",
]
c.Spawner.notebook_dir = "~/my-course"
c.Spawner.environment = {
    "PATH": os.pathsep.join([scripts, "/usr/local/bin", "/usr/bin", "/bin"]),
    # The lessons' arrays are small, and a class shares the cores.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
c.Spawner.args = [
    # Without this, any account on the machine can listen to a kernel's output.
    "--MappingKernelManager.transport_encryption=required",
    # Every lesson left open holds a kernel. Free it after an idle hour.
    "--MappingKernelManager.cull_idle_timeout=3600",
    "--MappingKernelManager.cull_connected=True",
    # The server goes an hour later. Jupyter may count an open terminal as activity, so close those.
    "--TerminalManager.cull_inactive_timeout=3600",
    "--ServerApp.shutdown_no_activity_timeout=3600",
    # Learners cannot write to the shared environment.
    "--LabApp.extension_manager=readonly",
    # The search for language servers runs npm, and slows every login.
    "--LanguageServerManager.autodetect=False",
]

# A whole class logs in during the same minute.
c.Spawner.http_timeout = 300
