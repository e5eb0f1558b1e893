"""Old names, until their callers have moved."""

from winegraph.quantity.strength import STRONGEST as STRONGEST
from winegraph.quantity.strength import alcohol_in as alcohol_in
from winegraph.quantity.years import vintage_in as vintage_in
