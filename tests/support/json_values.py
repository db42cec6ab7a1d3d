"""Arbitrary JSON for the tests of whatever reads files."""

from hypothesis import strategies as st


def json_values(words):
    """Keys and strings lean towards `words`, so that the values reach the code that looks for them."""
    text = st.sampled_from(words) | st.text(max_size=5)
    return st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | text,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(text, inner, max_size=4),
        max_leaves=20,
    )
