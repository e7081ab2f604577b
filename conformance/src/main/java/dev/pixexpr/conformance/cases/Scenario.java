package dev.pixexpr.conformance.cases;

import dev.pixexpr.FilterSpec;
import dev.pixexpr.Pipeline;
import dev.pixexpr.Spec;
import dev.pixexpr.image.FrameType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that decides the output of one frame number, and how it is asked for.
 *
 * @param inputs the pictures
 * @param steps one filter, or the steps of a pipeline in their order
 * @param outputs the numbers of the clips that are the result; if there is none, the last step is
 * @param frameNumber the value of {@code N}
 * @param length how many frames each input has
 * @param handling what must not change the result
 */
public record Scenario(
        List<InputClip> inputs,
        List<Step> steps,
        List<Integer> outputs,
        long frameNumber,
        long length,
        Handling handling) {
    /** The length of a clip that has no end. */
    public static final long ENDLESS = Long.MAX_VALUE;

    /** Names the texts. */
    public Scenario {
        List<Step> given = steps;
        boolean single = isSingle(inputs, steps, outputs);
        steps = IntStream.range(0, given.size())
                .mapToObj(index -> given.get(index).named(single ? "" : "steps[" + index + "]."))
                .toList();
    }

    /** Returns the scenario of one filter on all the inputs. */
    public static Scenario of(FilterSpec spec, long frameNumber, List<InputClip> inputs) {
        return new Scenario(
                inputs, List.of(new Step(spec, numbers(inputs))), List.of(), frameNumber, ENDLESS, Handling.PLAIN);
    }

    /** Returns whether this is one filter on all the inputs, and so no pipeline of steps. */
    public boolean isSingle() {
        return isSingle(inputs, steps, outputs);
    }

    private static boolean isSingle(List<InputClip> inputs, List<Step> steps, List<Integer> outputs) {
        return steps.size() == 1
                && outputs.isEmpty()
                && steps.getFirst().inputs().equals(numbers(inputs));
    }

    private static List<Integer> numbers(List<InputClip> inputs) {
        return IntStream.range(0, inputs.size()).boxed().toList();
    }

    /** Returns what is compiled. */
    public Spec spec() {
        if (isSingle()) {
            return steps.getFirst().spec().withInputs(types());
        }
        List<Pipeline.Step> named = IntStream.range(0, steps.size())
                .mapToObj(index -> new Pipeline.Step(
                        "step" + index,
                        steps.get(index).spec(),
                        steps.get(index).inputs()))
                .toList();
        return new Pipeline(types(), named, outputs);
    }

    /** Returns the format and size of each input. */
    public List<FrameType> types() {
        return inputs.stream().map(InputClip::type).toList();
    }

    /** Returns the numbers of the clips that are the result. */
    public List<Integer> results() {
        return outputs.isEmpty() ? List.of(inputs.size() + steps.size() - 1) : outputs;
    }

    /** Returns the text of each program of each step. */
    public List<String> programs() {
        return steps.stream().flatMap(step -> step.programs().stream()).toList();
    }

    /** Returns a line on the pictures and options, and then the programs. */
    public String describe() {
        String pictures = Stream.concat(types().stream().map(FrameType::toString), handling.describe())
                .collect(Collectors.joining(", "));
        if (isSingle()) {
            return pictures + ", " + steps.getFirst().describe();
        }
        return IntStream.range(0, steps.size())
                .mapToObj(index -> "clip " + (inputs.size() + index) + ", from "
                        + steps.get(index).inputs() + " " + steps.get(index).describe())
                .collect(Collectors.joining("\n", pictures + ", outputs " + results() + "\n", ""));
    }

    /** Returns this scenario with one step changed. */
    public Scenario withStep(int index, Step step) {
        List<Step> others = new ArrayList<>(steps);
        others.set(index, step);
        return withGraph(inputs, others, outputs);
    }

    /** Returns this scenario with as many other pictures. */
    public Scenario withInputs(List<InputClip> others) {
        return withGraph(others, steps, outputs);
    }

    /** Returns this scenario with other clips. */
    public Scenario withGraph(List<InputClip> otherInputs, List<Step> otherSteps, List<Integer> otherOutputs) {
        return new Scenario(otherInputs, otherSteps, otherOutputs, frameNumber, length, handling);
    }

    /** Returns this scenario with another handling. */
    public Scenario withHandling(Handling other) {
        return new Scenario(inputs, steps, outputs, frameNumber, length, other);
    }
}
