"""Old names, until their callers import `quantity.stock`."""

from winegraph.quantity.stock import ABSENCES as ABSENCES
from winegraph.quantity.stock import ARCHIVED as ARCHIVED
from winegraph.quantity.stock import DRUNK as DRUNK
from winegraph.quantity.stock import NO as NO
from winegraph.quantity.stock import NONE_LEFT as NONE_LEFT
from winegraph.quantity.stock import PENDING as PENDING
from winegraph.quantity.stock import WISHED as WISHED
from winegraph.quantity.stock import YES as YES
from winegraph.quantity.stock import absence_heading as absence_heading
from winegraph.quantity.stock import absence_in as absence_in
from winegraph.quantity.stock import absence_marked as absence_marked
from winegraph.quantity.stock import stock_word as stock_word
