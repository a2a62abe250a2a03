"""The survey report’s page and figures."""
