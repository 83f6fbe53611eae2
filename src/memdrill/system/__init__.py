"""The machine: its event loop, network, loopback servers and state folder."""
