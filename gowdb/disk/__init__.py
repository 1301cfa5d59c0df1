"""gowdb's files on this machine: where they go, fetching them, and writing them safely."""
