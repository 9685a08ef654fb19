"""Builds the package's assets, and does the project's chores."""
