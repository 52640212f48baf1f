import numpy as np
import tcod.path
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from game.nav.weighted import FAR, weighted_field


@given(
    arrays(np.int8, array_shapes(min_dims=2, max_dims=2, max_side=9), elements=st.integers(0, 12), fill=st.nothing()),
    st.data(),
)
def test_it_agrees_with_tcod(costs, data):
    points = st.tuples(st.integers(0, costs.shape[1] - 1), st.integers(0, costs.shape[0] - 1))
    sources, expected = data.draw(st.lists(points, max_size=3)), np.full(costs.shape, FAR, np.int32)
    for x, y in sources:
        expected[y, x] = 0
    tcod.path.dijkstra2d(expected, costs, 1, None, out=expected)
    assert weighted_field(costs, sources).tolist() == expected.tolist()
