"""What PhysX's USD layer uses where a scene sets nothing."""

GRAVITY = 9.81  # m/s^2
DENSITY = 1000.0  # kg/m^3
FRICTION = 0.5

PLANE_CONTACT_OFFSET = 0.02  # Metres.
CONTACT_OFFSET_SHARE = 0.02  # For any other shape, of its smallest side.


def least_contact_offset(dt: float) -> float:
    """Returns the floor under the automatic contact offset, in metres, for a time step in seconds."""
    return 2 * dt**2 * GRAVITY
