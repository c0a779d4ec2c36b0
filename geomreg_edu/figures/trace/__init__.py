"""Live numbers: arithmetic that is recorded on a tape, to be replayed at other inputs."""
