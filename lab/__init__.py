"""Installs real self-hosted products and starts them on loopback, for drills to run against."""
