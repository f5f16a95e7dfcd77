"""Runs any command, passes its output on, and watches that for the engine's messages."""

from simadvisor.relay.supervisor import STOPPED, supervise

__all__ = ["STOPPED", "supervise"]
