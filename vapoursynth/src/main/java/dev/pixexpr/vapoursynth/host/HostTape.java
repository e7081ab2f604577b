package dev.pixexpr.vapoursynth.host;

import dev.pixexpr.Outline;
import dev.pixexpr.backend.Tape;
import dev.pixexpr.ir.PlaneRef;
import dev.pixexpr.vapoursynth.bindings.VapourSynth4;
import dev.pixexpr.vapoursynth.bindings.pixexpr_share;
import dev.pixexpr.vapoursynth.bindings.pixexpr_source;
import dev.pixexpr.vapoursynth.bindings.pixexpr_tape;
import dev.pixexpr.vapoursynth.bindings.pixexpr_turn;
import dev.pixexpr.vapoursynth.bindings.pixexpr_word;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A {@link Tape} as the shim plays it. Its memory lasts while it is reachable. */
public final class HostTape {
    private record Source(int input, int offset) {}

    private final Arena arena = Arena.ofAuto();
    private final MemorySegment tape = pixexpr_tape.allocate(arena);
    private final List<Source> sources = new ArrayList<>();

    private HostTape(long state) {
        pixexpr_tape.state(tape, MemorySegment.ofAddress(state));
    }

    /** Makes one that hands on the frames of another clip. The state is that of an {@link Activation} that has asked for them. */
    public static HostTape passing(Node original, long state) {
        HostTape host = new HostTape(state);
        host.sources.add(new Source(0, 0));
        host.writeSources(List.of(original));
        return host;
    }

    /** Makes one that computes the frames of a clip. */
    public static HostTape computing(Tape tape, Outline outline, List<Node> inputs, Node clip, long state) {
        HostTape host = new HostTape(state);
        for (int input = 0; input < inputs.size(); input++) {
            for (int offset : outline.inputs().get(input).frameOffsets()) {
                host.sources.add(new Source(input, offset));
            }
        }
        host.writeSources(inputs);
        host.writeOutput(outline.outputs().getFirst(), clip);
        host.writeWords(tape);
        host.writeTurns(tape.calls());
        return host;
    }

    long address() {
        return tape.address();
    }

    private int number(int input, int offset) {
        return Objects.checkIndex(sources.indexOf(new Source(input, offset)), sources.size());
    }

    private void writeSources(List<Node> inputs) {
        MemorySegment all = pixexpr_source.allocateArray(sources.size(), arena);
        for (int i = 0; i < sources.size(); i++) {
            MemorySegment source = pixexpr_source.asSlice(all, i);
            Node node = inputs.get(sources.get(i).input);
            pixexpr_source.node(source, MemorySegment.ofAddress(node.pointer()));
            pixexpr_source.input(source, sources.get(i).input);
            pixexpr_source.offset(source, sources.get(i).offset);
            pixexpr_source.last(source, node.length() - 1L);
        }
        pixexpr_tape.sources(tape, all);
        pixexpr_tape.source_count(tape, sources.size());
    }

    private void writeOutput(Outline.Output output, Node clip) {
        MemorySegment all = pixexpr_share.allocateArray(output.copies().size(), arena);
        int count = 0;
        for (Map.Entry<Integer, Outline.InputPlane> copy : output.copies().entrySet()) {
            MemorySegment share = pixexpr_share.asSlice(all, count++);
            pixexpr_share.target(share, copy.getKey());
            pixexpr_share.source(share, number(copy.getValue().input(), 0));
            pixexpr_share.plane(share, copy.getValue().plane());
        }
        pixexpr_tape.shares(tape, all);
        pixexpr_tape.share_count(tape, count);
        pixexpr_tape.info(tape, MemorySegment.ofAddress(clip.info()));
        pixexpr_tape.origin(tape, number(output.origin(), 0));
    }

    private void writeWords(Tape recorded) {
        MemorySegment all = pixexpr_word.allocateArray(recorded.words().size(), arena);
        int count = 0;
        for (Map.Entry<Long, Tape.Word> entry : recorded.words().entrySet()) {
            MemorySegment word = pixexpr_word.asSlice(all, count++);
            pixexpr_word.offset(word, entry.getKey());
            switch (entry.getValue()) {
                case Tape.Constant(long bits) -> write(word, VapourSynth4.pixexpr_constant(), bits, 0);
                case Tape.InScratch(long offset) -> write(word, VapourSynth4.pixexpr_in_scratch(), offset, 0);
                case Tape.Samples(PlaneRef plane) -> write(word, VapourSynth4.pixexpr_samples(), plane);
                case Tape.Stride(PlaneRef plane) -> write(word, VapourSynth4.pixexpr_stride(), plane);
                case Tape.FrameNumber _ -> write(word, VapourSynth4.pixexpr_frame_number(), 0, 0);
            }
        }
        pixexpr_tape.words(tape, all);
        pixexpr_tape.word_count(tape, count);
        pixexpr_tape.scratch_bytes(tape, recorded.scratchBytes());
    }

    private void write(MemorySegment word, int kind, PlaneRef plane) {
        if (plane instanceof PlaneRef.Input(int input, int index, int offset, var _)) {
            write(word, kind, number(input, offset), index);
        } else {
            write(word, kind, -1, ((PlaneRef.Output) plane).plane());
        }
    }

    private static void write(MemorySegment word, int kind, long value, int plane) {
        pixexpr_word.kind(word, kind);
        pixexpr_word.value(word, value);
        pixexpr_word.plane(word, plane);
    }

    private void writeTurns(List<Tape.Call> calls) {
        MemorySegment all = pixexpr_turn.allocateArray(calls.size(), arena);
        for (int i = 0; i < calls.size(); i++) {
            MemorySegment turn = pixexpr_turn.asSlice(all, i);
            pixexpr_turn.kernel(turn, MemorySegment.ofAddress(calls.get(i).function()));
            pixexpr_turn.block(turn, calls.get(i).block());
            pixexpr_turn.first_row(turn, calls.get(i).firstRow());
            pixexpr_turn.end_row(turn, calls.get(i).endRow());
        }
        pixexpr_tape.turns(tape, all);
        pixexpr_tape.turn_count(tape, calls.size());
    }
}
