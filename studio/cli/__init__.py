"""The `smoothstep` command."""

from studio.cli.command_line import main

__all__ = ["main"]
