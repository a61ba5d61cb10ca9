"""All that JavaScript takes from Python, by name, so that no offset, size, threshold or setting is copied by hand.

There is one list for each part of `javascript/lib/solver`. A test holds the lists and the JavaScript to each other.
"""

from cardcapture.website.library.seam import advice, machine, search

SEAMS = (machine.SEAM, search.SEAM, advice.SEAM)
