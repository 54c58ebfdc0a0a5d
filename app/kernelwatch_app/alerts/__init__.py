"""Channels, and the outbox that delivers alerts to them."""
