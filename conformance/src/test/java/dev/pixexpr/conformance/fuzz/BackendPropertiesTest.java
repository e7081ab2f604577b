package dev.pixexpr.conformance.fuzz;

import static dev.pixexpr.conformance.fuzz.Trials.assertAgree;

import dev.pixexpr.Engine;
import dev.pixexpr.conformance.cases.GuardedMemory;
import dev.pixexpr.conformance.cases.PlaneMemory;
import dev.pixexpr.conformance.cases.Runner;
import java.lang.foreign.MemorySegment;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** Every backend, under each of its options and in any memory, gives the bits of the reference. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class BackendPropertiesTest {
    @Provide
    Arbitrary<Trial> trials() {
        return Trials.any();
    }

    @Provide
    Arbitrary<Trial> pixelTrials() {
        return Trials.inPixelMode();
    }

    @Provide
    Arbitrary<String> cpuBackends() {
        return Arbitraries.of("llvm", "java");
    }

    @Provide
    Arbitrary<String> backends() {
        return Arbitraries.of("llvm", "llvm", "java", "java", "glsl");
    }

    @Provide
    Arbitrary<String> laneCounts() {
        return Arbitraries.of("1", "4", "8", "16", "64");
    }

    @Provide
    Arbitrary<String> olderProcessors() {
        return Arbitraries.of("x86-64-v2", "x86-64-v3");
    }

    @Property(tries = 400, seed = "1")
    void llvm(@ForAll("trials") Trial trial) {
        assertAgree(Oracle.of(Engine.named("llvm")), trial);
    }

    @Property(tries = 100, seed = "11")
    void llvmAsForAHugeProgram(@ForAll("trials") Trial trial) {
        assertAgree(Oracle.of(Engine.named("llvm").withOption("effort", "low")), trial);
    }

    @Property(tries = 150, seed = "12")
    void interpreted(@ForAll("trials") Trial trial) {
        assertAgree(Oracle.of(Engine.named("java").withOption("effort", "none")), trial);
    }

    @Property(tries = 600, seed = "2")
    void java(@ForAll("trials") Trial trial) {
        assertAgree(Oracle.of(Engine.named("java")), trial);
    }

    @Property(tries = 120, seed = "3")
    void glsl(@ForAll("pixelTrials") Trial trial) {
        assertAgree(Oracle.of(Engine.named("glsl")), trial);
    }

    @Property(tries = 30, seed = "4")
    void glslWithSoftwareArithmetic(@ForAll("pixelTrials") Trial trial) {
        assertAgree(Oracle.of(Engine.named("glsl").withOption("arithmetic", "software")), trial);
    }

    @Property(tries = 200, seed = "5")
    void anyNumberOfLanes(
            @ForAll("trials") Trial trial, @ForAll("cpuBackends") String backend, @ForAll("laneCounts") String lanes) {
        assertAgree(Oracle.of(Engine.named(backend).withOption("lanes", lanes)), trial);
    }

    @Property(tries = 100, seed = "6")
    void llvmForOlderProcessors(@ForAll("trials") Trial trial, @ForAll("olderProcessors") String cpu) {
        assertAgree(Oracle.of(Engine.named("llvm").withOption("cpu", cpu)), trial);
    }

    /** A read or a write past either end of a plane ends the JVM, and with it the test. */
    @Property(tries = 150, seed = "7")
    void planesNextToAGuardPage(@ForAll("trials") Trial trial, @ForAll boolean atEnd) {
        try (GuardedMemory memory = new GuardedMemory(atEnd)) {
            assertAgree(new Oracle(Runner::reference, new Runner(Engine.named("llvm"), memory, Set.of())::run), trial);
        }
    }

    @Property(tries = 40, seed = "8")
    void planesOnTheHeap(@ForAll("pixelTrials") Trial trial, @ForAll("backends") String backend) {
        PlaneMemory heap = bytes -> MemorySegment.ofArray(new byte[(int) bytes]);
        assertAgree(new Oracle(Runner::reference, new Runner(Engine.named(backend), heap, Set.of())::run), trial);
    }
}
