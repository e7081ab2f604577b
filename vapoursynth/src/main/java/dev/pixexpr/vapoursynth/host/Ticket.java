package dev.pixexpr.vapoursynth.host;

import dev.pixexpr.vapoursynth.bindings.pixexpr_filter;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * What the host knows one of our filters by. The shim keeps its memory until a {@link Call#freed} has listed it and that
 * call has ended, so no two filters that Java knows of have the same one.
 *
 * @param address that of the shim's {@code pixexpr_filter}
 */
public record Ticket(long address) {
    /** Returns whether the host has freed the filter. Do not ask once {@link Call#freed} has said so. */
    public boolean isFreed() {
        return Api.word(address + pixexpr_filter.held$offset()) == 0;
    }

    /** Returns whether the filter was made by {@code FrameEval} or its like, and has no tape for repeats of its call yet. */
    public boolean wantsModel() {
        return Api.word(address + pixexpr_filter.key$offset()) != 0
                && Api.word(address + pixexpr_filter.model_tape$offset()) == 0;
    }

    /** Lets the shim answer equal calls by itself. The tape must take just the call's clips, in their order. */
    public void setModel(HostTape tape) {
        VarHandle.releaseFence();
        Api.setWord(address + pixexpr_filter.model_tape$offset(), tape.address());
    }

    /** Makes the shim play a tape for the frames that are asked for from now on, or with null pass them to Java again. */
    public void setTape(@Nullable HostTape tape) {
        VarHandle.releaseFence();
        Api.setWord(address + pixexpr_filter.tape$offset(), tape == null ? 0 : tape.address());
    }
}
