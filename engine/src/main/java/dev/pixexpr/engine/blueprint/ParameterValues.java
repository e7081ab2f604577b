package dev.pixexpr.engine.blueprint;

import dev.pixexpr.FilterSpec;
import dev.pixexpr.Pipeline;
import dev.pixexpr.Request;
import dev.pixexpr.Spec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The parameters of a description, by their names in its IR. There, those of a pipeline start with their step's. */
public final class ParameterValues {
    private final Map<String, Float> usual = new HashMap<>();

    /** The parameters that each name in a request stands for. */
    private final Map<String, List<String>> meanings = new HashMap<>();

    /** Finds those that a description declares. */
    public ParameterValues(Spec spec) {
        switch (spec) {
            case FilterSpec single -> single.parameters().forEach((name, value) -> declare(name, name, value));
            case Pipeline pipeline ->
                pipeline.steps()
                        .forEach(step -> step.spec()
                                .parameters()
                                .forEach((name, value) -> declare(name, qualified(step, name), value)));
        }
    }

    static String qualified(Pipeline.Step step, String parameter) {
        return step.name() + "." + parameter;
    }

    private void declare(String name, String inIr, float value) {
        usual.put(inIr, value);
        meanings.computeIfAbsent(name, _ -> new ArrayList<>()).add(inIr);
        meanings.putIfAbsent(inIr, List.of(inIr));
    }

    /** Returns the values in the description. */
    public Map<String, Float> usual() {
        return usual;
    }

    /** Returns the values for a request; where it sets one twice, the later holds. */
    public Map<String, Float> of(Request request) {
        if (request.parameters().isEmpty()) {
            return usual;
        }
        Map<String, Float> values = new HashMap<>(usual);
        request.parameters().forEach((name, value) -> {
            List<String> meant = meanings.get(name);
            if (meant == null) {
                throw new IllegalArgumentException("the filter's description declares no parameter `" + name + "`");
            }
            meant.forEach(parameter -> values.put(parameter, value));
        });
        return values;
    }
}
