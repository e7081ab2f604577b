package dev.pixexpr.conformance.generate;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The control flow of a postfix program, with a node for each token. */
final class JumpGraph {
    private JumpGraph() {}

    /** A graph is reducible if dropping self-loops and merging nodes into a sole predecessor leaves only the start. */
    static boolean isIrreducible(String program) {
        List<String> tokens = List.of(program.split(" ## ", -1)[0].split(" ", -1));
        Map<Integer, Set<Integer>> predecessors = new HashMap<>();
        for (int node = 0; node < tokens.size(); node++) {
            predecessors.computeIfAbsent(node, _ -> new HashSet<>()).add(node - 1);
            String token = tokens.get(node);
            if (token.endsWith("#")) {
                int label = tokens.indexOf("#" + token.substring(0, token.length() - 1));
                predecessors.computeIfAbsent(label, _ -> new HashSet<>()).add(node);
            }
        }
        int before = -1;
        while (predecessors.size() != before) {
            before = predecessors.size();
            for (Integer node : List.copyOf(predecessors.keySet())) {
                Set<Integer> sources = predecessors.get(node);
                sources.remove(node);
                if (sources.size() == 1) {
                    predecessors.remove(node);
                    predecessors.values().stream()
                            .filter(others -> others.contains(node))
                            .toList()
                            .forEach(others -> {
                                others.remove(node);
                                others.addAll(sources);
                            });
                }
            }
        }
        return !predecessors.isEmpty();
    }
}
