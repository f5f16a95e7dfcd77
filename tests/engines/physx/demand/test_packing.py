"""Bodies that spawn apart are allowed what the same bodies need in one pile."""

import itertools

import pytest

from simadvisor.engines import physx

pytestmark = pytest.mark.slow

CELLS = list(itertools.product(range(4), repeat=3))


@pytest.mark.parametrize(
    ("kind", "size", "offset"),
    [
        ("box", (0.1, 0.1, 0.1), None),
        ("box", (0.01, 0.01, 0.01), 0.02),
        ("box", (0.2, 0.2, 0.004), None),
        ("sphere", (0.1, 0.1, 0.1), None),
        ("capsule", (0.02, 0.02, 0.2), None),
    ],
)
def test_the_bound_holds_a_posed_pile_with_half_as_much_again(demand_of, solid, kind, size, offset):
    def bodies(pitch, spread):
        places = [(x + spread * 4 * z, y, (1 - spread) * z) for x, y, z in CELLS]
        return [solid(kind, (x * pitch[0], y * pitch[1], (z + 0.5) * size[2]), size) for x, y, z in places]

    apart, pile = demand_of(*bodies((0.5, 0.5), 1), offset=offset), demand_of(*bodies(size, 0), offset=offset)
    assert pile.expected(1000)["found_lost_pairs"] > 3 * apart.expected(1000)["found_lost_pairs"]
    for name in physx.BUFFERS:
        assert apart.packed(1000)[name] >= 1.5 * pile.expected(1000)[name], name


def test_free_robots_can_be_heaped_up_too(demand_of, chain):
    def robots(pitch):
        return demand_of(*(chain(name=f"r{row}", position=(0, pitch * row, 0.05), motion="free") for row in range(12)))

    for name in ("patches", "found_lost_aggregate_pairs", "total_aggregate_pairs"):
        assert robots(1.0).packed(1000)[name] >= 1.5 * robots(0.095).expected(1000)[name], name


def test_a_lone_body_makes_no_pile(demand_of, solid):
    assert demand_of(solid(at=(0, 0, 0.05))).figures.packed["patches"] == 1
