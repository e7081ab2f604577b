package dev.pixexpr.cli;

import dev.pixexpr.image.Frame;
import dev.pixexpr.image.FrameType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that say what to read. */
final class InputOptions {
    @Option(
            names = {"-i", "--input"},
            paramLabel = "INPUT",
            description = "blank:FORMAT:WxH")
    private List<String> names = new ArrayList<>();

    /** Returns whether there is an input. */
    boolean isGiven() {
        return !names.isEmpty();
    }

    /** Returns the format and size of each input. */
    List<FrameType> types(Streams streams) throws IOException {
        return names.stream()
                .map(name -> name.split("[:x]", -1))
                .map(parts -> new FrameType(
                        dev.pixexpr.image.Format.of(parts[1]), Integer.parseInt(parts[2]), Integer.parseInt(parts[3])))
                .toList();
    }

    /** Returns the first frames of each input, with their properties: at least one, and at most {@code limit}. */
    List<List<Frame>> frames(Streams streams, int limit) throws IOException {
        return types(streams).stream()
                .map(type -> List.of(Frame.allocate(type)))
                .toList();
    }
}
