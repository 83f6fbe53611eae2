"""A practice chat app with planted faults, for testing the tester. Its assistant is scripted."""
