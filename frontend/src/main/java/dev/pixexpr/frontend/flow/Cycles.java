package dev.pixexpr.frontend.flow;

import dev.pixexpr.ir.Builder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Finds strongly connected components by Tarjan's method, without recursion. */
final class Cycles {
    private final class Visit {
        final Cycles search = Cycles.this;
        final Vertex node;

        /** The place on the stack of unassigned nodes, which orders those as their discovery does. */
        final int place;

        int lowest;
        int nextEdge;
        boolean assigned;
        boolean loopsToItself;

        Visit(Vertex node, int place) {
            Builder.stopIfInterrupted();

            this.node = node;
            this.place = place;
            lowest = place;
        }
    }

    private final List<Visit> open = new ArrayList<>();
    private final List<Visit> unassigned = new ArrayList<>();
    private final List<List<Vertex>> found = new ArrayList<>();

    private Cycles() {}

    /** Returns the components with a cycle that a start reaches along edges whose targets pass a test. */
    static List<List<Vertex>> from(Vertex start, Predicate<Vertex> follows) {
        Cycles cycles = new Cycles();
        cycles.discover(start);
        while (!cycles.open.isEmpty()) {
            Visit visit = cycles.open.getLast();
            if (visit.nextEdge == visit.node.successors.length) {
                cycles.leave(visit);
            } else if (follows.test(visit.node.successors[visit.nextEdge++])) {
                cycles.follow(visit, visit.node.successors[visit.nextEdge - 1]);
            }
        }
        return cycles.found;
    }

    private void discover(Vertex node) {
        Visit visit = new Visit(node, unassigned.size());
        node.mark = visit;
        open.add(visit);
        unassigned.add(visit);
    }

    private void follow(Visit from, Vertex node) {
        if (!(node.mark instanceof Visit to) || to.search != this) {
            discover(node);
        } else if (!to.assigned) {
            from.lowest = Math.min(from.lowest, to.place);
            from.loopsToItself |= to == from;
        }
    }

    private void leave(Visit visit) {
        open.removeLast();
        if (visit.lowest < visit.place) {
            open.getLast().lowest = Math.min(open.getLast().lowest, visit.lowest);
            return;
        }
        List<Visit> component = unassigned.subList(visit.place, unassigned.size());
        component.forEach(member -> member.assigned = true);
        if (component.size() > 1 || visit.loopsToItself) {
            found.add(component.stream().map(member -> member.node).toList());
        }
        component.clear();
    }
}
