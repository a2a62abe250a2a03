"""pmgames on a JupyterHub. Add this to your own jupyterhub_config.py, and change the five values at the top."""

import sys

c = get_config()  # noqa: F821

HUB_URL = "https://hub.example.edu/"
INSTRUCTORS = ["instructor"]
PORT = 8866
ACCOUNT = "pmgames"  # a system account that no person uses: only it can read the store
DATA = "/var/lib/pmgames"

PMGAMES = [sys.executable, "-m", "pmgames"]

# The dashboards. Students join a class by its code, as anywhere else; the console asks for the Hub's login.
c.JupyterHub.services.append(
    {
        "name": "pmgames",
        "url": f"http://127.0.0.1:{PORT}",
        "command": [
            *PMGAMES,
            "serve",
            "--no-browser",
            f"--port={PORT}",
            f"--data={DATA}",
            f"--public-url={HUB_URL}services/pmgames/",
        ],
        "user": ACCOUNT,
        "cwd": DATA,
        "oauth_no_confirm": True,
        # For PostgreSQL: "environment": {"PMGAMES_STORE": "postgresql://pmgames:PASSWORD@HOST/pmgames"},
    }
)

# Whoever has this scope may open the console. In place of "users", name "groups" if your authenticator has them.
c.JupyterHub.load_roles.append(
    {"name": "pmgames-instructor", "scopes": ["access:services!service=pmgames"], "users": INSTRUCTORS}
)

# The lessons. Each user's server copies those that are missing as it starts, and is told nothing of the store.
c.Spawner.cmd = ["sh", "-c", 'pmgames lessons "$HOME/pmgames-lessons"; exec jupyterhub-singleuser "$@"', "sh"]
