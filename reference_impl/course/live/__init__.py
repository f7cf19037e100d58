"""The course in a browser tab: JupyterLite, with Python and every library inside the site."""
