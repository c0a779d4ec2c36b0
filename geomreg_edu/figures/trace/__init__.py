"""Live numbers: arithmetic that is recorded on a tape, to be replayed at other inputs."""

from geomreg_edu.figures.trace.replay import Changes, Replay
from geomreg_edu.figures.trace.tape import Array, Live, Nested, Scalar, Tape, Vector

__all__ = ["Array", "Changes", "Live", "Nested", "Replay", "Scalar", "Tape", "Vector"]
