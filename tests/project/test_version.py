"""The same version and arguments give the same seeds and totals, so whatever changes those needs a new version."""

from cardcapture import version

#: Each version's proof, search and player versions. A released row never changes: add one.
RELEASES = {"0.3.0": (1, 5, 4)}


def test_the_public_version_moves_with_the_inner_ones():
    assert RELEASES[version.__version__] == (version.PROOF_VERSION, version.SEARCH_VERSION, version.PLAYER_VERSION)
