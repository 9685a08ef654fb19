"""Builds the site. Nothing here is sent to the browser."""
