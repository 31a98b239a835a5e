"""Whether an edge fires."""

from tfaai.graph.chart import NONE, Trigger
from tfaai.graph.machine import Machine
from tfaai.graph.scoring import is_barred
from tfaai.graph.selection import is_finished
from tfaai.native import Record, compiled
from tfaai.trees.actor import Status
from tfaai.trees.ticking import status_of


@compiled
def is_active(machine: Machine, seat: Record, index: int) -> bool:
    states = machine.tables.states
    if states[index].level == NONE:  # a region is active with its parent
        index = states[index].parent
    return machine.choices[seat.row, states[index].level].current == index


@compiled
def is_triggered(machine: Machine, seat: Record, edge: Record, deciding: bool) -> bool:
    """Whether the edge's own conditions hold. The caller has matched its event, if it has one."""
    source = machine.tables.states[edge.source]
    choice = machine.choices[seat.row, source.level]
    if choice.current != edge.source or machine.stirred[edge.source] == seat.stamp:
        return False
    if choice.since + edge.after > seat.horizon or not machine.actor.values[edge.condition, seat.lane]:
        return False
    if edge.trigger >= 0:
        return True
    if edge.wildcard and is_active(machine, seat, edge.target):
        return False
    if edge.trigger == Trigger.DONE:
        return source.first_child < source.stop_child and is_finished(machine, seat, edge.source)
    if source.waits and not is_finished(machine, seat, edge.source):
        return False
    if edge.trigger == Trigger.SUCCESS or edge.trigger == Trigger.FAILURE:
        wanted = Status.SUCCESS if edge.trigger == Trigger.SUCCESS else Status.FAILURE
        return source.first_node < source.first_entry and status_of(machine.actor, seat, source.first_node) == wanted
    return deciding or edge.trigger == Trigger.TIME


@compiled
def way_in(machine: Machine, seat: Record, target: int) -> int:
    """The outermost state that going to `target` enters. NONE if the way is barred, or this round has moved there."""
    states = machine.tables.states
    top = target
    while not is_barred(machine, seat, top):
        parent = states[top].parent
        if parent == NONE or is_active(machine, seat, parent):
            displaced = machine.choices[seat.row, states[top].level].current
            return NONE if machine.stirred[displaced] == seat.stamp else top
        top = parent
    return NONE
