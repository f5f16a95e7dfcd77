"""Numbers that were chosen, not fitted. We measured nothing beside PhysX itself."""

from simadvisor.support.units import GIB, MIB

VRAM_ERROR = 0.25  # The worst error that the VRAM estimate is held to.
# The worst of many envs has about this many times the patches of a busy one, and sets the lists' length for all.
WORST_ENV = 2.0

HEADLESS_HOST = 768 * MIB  # The simulator's application, with nothing to draw.
RENDERER = 2 * GIB  # What a viewer or any camera adds to it.
# The ray tracer's frame buffers and history. Isaac Lab's published VRAM for its camera cart-pole was known at the time.
RENDER_BYTES_PER_PIXEL = 400
# SAPIEN: the default shader draws 16 bytes, which are then copied. As much again is allowed for the rest.
RASTER_BYTES_PER_PIXEL = 64
OUTPUT_CHANNELS = 4  # Floats per pixel in each of a camera's outputs.
RAY_BYTES = 60  # A ray's start and direction, in the sensor's frame and in the world's, and its hit.
RAY_MESH_COPIES = 2  # Warp's own copy of a mesh, with its tree, takes twice the bytes of PhysX's.

TORCH = 256 * MIB  # Its kernels and workspaces.
FLOAT = 4  # Bytes. Training is taken to be in single precision.

# What a learner is taken to have where its config does not say.
HORIZON = 24  # Steps per rollout.
OBSERVATIONS_PER_DOF = 4
OTHER_OBSERVATIONS = 16

# The floats that a learner stores for one step of one env, beside its observations.
COLOUR_CHANNELS = 3  # Per pixel.
FLOATS_PER_ACTION = 3  # The action, and the mean and spread that it was drawn from.
SCALARS_PER_STEP = 6  # Such as the reward, the value and the advantage.
SCALARS_PER_REPLAYED_STEP = 2  # The reward, and whether the episode ended.

# How many times a learner holds each thing.
REPLAY_COPIES = 2  # A replay buffer keeps the state before and after each step.
ROLLOUT_COPIES = 2  # The rollout is kept as collected, and again flattened for the update.
RECURRENT_MATRICES = 2  # Square weight matrices of a recurrent layer.
OPTIMISER_COPIES = 4  # Weights, gradients and Adam's two moments.
ACTIVATION_COPIES = 3  # A layer's input and output, and their gradient.
