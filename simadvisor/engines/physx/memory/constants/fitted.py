"""Numbers that were set to match the VRAM and pinned RAM of real runs: the tuning scenes of docs/accuracy.md.

All were run on one GPU and one engine version. No script repeats the fit.
"""

from simadvisor.support.units import MIB

# Fitted to what the smallest scenes hold beside their buffers and the heap's first page: the CUDA context and kernels.
CONTEXT_DEVICE = 600 * MIB
CONTEXT_PINNED = 12 * MIB
# Fitted to the step in VRAM of scenes in which an exact cylinder or cone is tested. It does not grow with the env
# count. A test against a plane has a kernel of its own, and does not take it.
CONVEX_CORE_KERNELS = 680 * MIB

# Fitted to each run's whole VRAM, as factors on the sums in `physx.growth`. There is slack because a buffer that
# grows at least doubles, and a small one is rounded up to a power of two.
SLACK_OBJECTS = 1.85
SLACK_PAIRS = 1.2
SLACK_SOLVER = 1.9
SLACK_SDF_SOLVER = 2.5  # With SDF pairs. One pair's many patches go to as many partitions, each padded.
SLACK_PINNED = 1.45  # The same, fitted to each run's pinned RAM.

# Fitted together with the slack.
USABLE_SPARE = 7 / 8  # The share of the room left in a heap's pages that growing buffers fill.
EMPTY_LAST_PAGE = 0.5  # The share of the last page that they leave empty.
