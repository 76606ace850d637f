"""What docs/measurements.md reports. Run all by `python -m benchmarks`, or `-m benchmarks.NAME`."""

import os

# The figures are for one thread. numpy reads these when it is first imported, which is after this.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(variable, "1")
