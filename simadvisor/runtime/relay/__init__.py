"""Runs any command, passes its output on, and watches that for the engine's messages."""

from simadvisor.runtime.relay.supervisor import supervise

__all__ = ["supervise"]
