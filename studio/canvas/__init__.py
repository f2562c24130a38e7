"""Editing by hand: what lies under the pointer, and what a drag does to it. No GL, no Qt."""
