"""A simulated hospital system whose avoidable cost is known."""

from .system import write_initiatives, write_system

__all__ = ["write_initiatives", "write_system"]
