package dev.pixexpr.frontend.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pixexpr.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class DefiniteAssignmentTest {
    @Property(tries = 2_000, seed = "3")
    void agreesWithASearchForEachVariable(@ForAll long shape, @ForAll @IntRange(min = 1, max = 6) int variables) {
        GotoGraph gotos = GotoGraph.random(shape, variables);
        List<Integer> reported = new ArrayList<>();
        gotos.build(0, reported::add).checkAssignments(variables);
        List<Integer> unsafe = IntStream.range(0, gotos.pieces().size())
                .filter(at ->
                        gotos.reachedWithout(gotos.pieces().get(at).reads()).contains(at))
                .boxed()
                .toList();
        assertThat(reported).isSubsetOf(unsafe);
        assertThat(reported.stream().map(at -> gotos.pieces().get(at).reads()))
                .containsExactlyInAnyOrderElementsOf(unsafe.stream()
                        .map(at -> gotos.pieces().get(at).reads())
                        .distinct()
                        .toList());
    }

    @Test
    void keepsBatchesOfSlotsApart() {
        FlowGraph graph = new FlowGraph();
        List<Slot> slots =
                IntStream.range(0, 200).mapToObj(_ -> graph.newSlot(Type.F32)).toList();
        Block left = graph.newBlock();
        Block right = graph.newBlock();
        Block join = graph.newBlock();
        graph.branch(Temp.of(true), left, right);
        graph.enter(left);
        slots.forEach(slot -> graph.store(slot, Temp.of(1f)));
        graph.jump(join);
        graph.enter(right);
        slots.stream().filter(slot -> slot.id % 70 != 69).forEach(slot -> graph.store(slot, Temp.of(2f)));
        graph.enter(join);
        List<Integer> reported = new ArrayList<>();
        slots.forEach(slot -> graph.require(slot, () -> reported.add(slot.id)));
        graph.checkAssignments(20);
        assertThat(reported).containsExactly(69, 139);
    }
}
