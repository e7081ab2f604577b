package dev.pixexpr.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a whole process shows. */
class ProcessTest extends CommandLineFixture {
    private static final String ENDLESS = "run -i blank:GRAY8:64x64:1000000000000 --backend reference ";

    static List<String> java() {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Xmx64m",
                "--enable-native-access=ALL-UNNAMED"));
        for (String name : List.of("pixexpr.llvm.bundled", "org.lwjgl.system.memoryBackend")) {
            command.add("-D" + name + "=" + System.getProperty(name));
        }
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        return command;
    }

    /** The shell script comes before the command, which it finds in {@code "$@"}. */
    private Process start(String script, String line, String program) throws IOException {
        List<String> command = new ArrayList<>(List.of("bash", "-c", script + " exec \"$@\"", "bash"));
        command.addAll(java());
        command.addAll(List.of(arguments(line, program)));
        return new ProcessBuilder(command).start();
    }

    private static Outcome await(Process process) throws IOException, InterruptedException {
        if (!process.waitFor(2, TimeUnit.MINUTES)) {
            process.destroyForcibly();
        }
        return new Outcome(
                process.waitFor(),
                new byte[0],
                new String(process.getErrorStream().readAllBytes(), UTF_8));
    }

    /** SIGTERM takes the way of Ctrl-C, whose own signal a process that runs in the background ignores. */
    @ParameterizedTest
    @ValueSource(strings = {"out.y4m", "out%d.png", "out.mkv"})
    void aStopLeavesNoFileAndNoChild(String output) throws IOException, InterruptedException {
        Process process = start("", ENDLESS + "-o ~/" + output, "X N +");
        while (process.isAlive() && !isWriting()) {
            Thread.sleep(20);
        }
        List<ProcessHandle> children = process.children().toList();
        process.toHandle().destroy();
        Outcome outcome = await(process);
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.status()).isEqualTo(143);
        assertThat(files()).isEmpty();
        assertThat(children).noneMatch(ProcessHandle::isAlive);
    }

    @Test
    @Timeout(120)
    void aStopWhileLlvmCompilesIsNoCrash() throws IOException, InterruptedException {
        String program = IntStream.range(0, 3_000)
                        .mapToObj(i -> "x X " + i + " + Y @[] ")
                        .collect(Collectors.joining()) + "x";
        Process process = start("", ENDLESS.replace("reference", "llvm") + "-o /dev/null", program);
        while (process.isAlive() && !hasThread(process, "pixexpr-native")) {
            Thread.sleep(20);
        }
        // The parser comes first, and uses few of LLVM's globals.
        Thread.sleep(500);
        process.toHandle().destroy();
        Outcome outcome = await(process);
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.status()).isEqualTo(143);
    }

    private static boolean hasThread(Process process, String name) {
        try (Stream<Path> threads = Files.list(Path.of("/proc", Long.toString(process.pid()), "task"))) {
            for (Path thread : threads.toList()) {
                if (Files.readString(thread.resolve("comm")).strip().equals(name)) {
                    return true;
                }
            }
            return false;
        } catch (IOException _) {
            // A thread has ended meanwhile.
            return false;
        }
    }

    private boolean isWriting() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.anyMatch(Files::isRegularFile);
        }
    }

    @Test
    void aClosedPipeEndsTheRunInAnyLanguage() throws IOException, InterruptedException {
        Process process = start("export LC_ALL=C.UTF-8 LANGUAGE=de;", ENDLESS + "-o -", "x");
        assertThat(process.getInputStream().readNBytes(9)).asString(UTF_8).isEqualTo("YUV4MPEG2");
        process.getInputStream().close();
        Outcome outcome = await(process);
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.status()).isEqualTo(141);
    }

    @Test
    void aFileOnStandardInputMayBeNamedAsADevice() throws IOException, InterruptedException {
        piped(clip("abcd"), "run -i - -o ~/in.mkv", "x").ok();

        await(start("exec <" + folder + "/in.mkv;", "run -i /dev/stdin --backend reference -o ~/out.raw", "x"))
                .ok();
        assertThat(read("out.raw")).isEqualTo("abcd");
    }

    @Test
    void aClosedStandardOutputIsAnError() throws IOException, InterruptedException {
        await(start("exec >&-;", ENDLESS + "-o -", "x")).fails(1, "cannot write standard output");
    }

    @ParameterizedTest
    @CsvSource({"1, /dev/stdout", "7, /dev/fd/7"})
    void aLogThatTheShellHasOpenedIsAddedTo(int descriptor, String name) throws IOException, InterruptedException {
        write("log", "earlier\n");
        String line = "run -i blank:GRAY8:1x1 --backend reference --overwrite --props-out " + name;

        await(start("exec " + descriptor + ">>" + folder + "/log;", line, "x")).ok();
        assertThat(read("log")).isEqualTo("earlier\n{}\n");
    }

    @Test
    void aDescriptorThatIsOnlyReadIsNotWrittenTo() throws IOException, InterruptedException {
        write("kept", "old");

        await(start("exec 7<" + folder + "/kept;", ENDLESS + "--overwrite -o /dev/fd/7", "x"))
                .fails(1, "not open for writing");
        assertThat(read("kept")).isEqualTo("old");
    }

    /** A limit on the size of files makes writes fail as a full disk does. */
    @Test
    void aFullDiskLeavesNothing() throws IOException, InterruptedException {
        await(start("ulimit -f 16;", ENDLESS + "-o ~/out.y4m", "x")).fails(1, "cannot write", "out.y4m");
        assertThat(files()).isEmpty();
    }

    @Test
    void aFailureDoesNotWaitForAnOpenPipe() throws IOException, InterruptedException {
        Process process = start("", "run -i - --max-steps 1 --backend reference -o ~/out.y4m", "#l 1 l# 0");
        process.getOutputStream().write(clip("a").getBytes(ISO_8859_1));
        process.getOutputStream().flush();
        await(process).fails(1, "frame 0");
    }

    @Test
    void aClipFarLargerThanMemoryStreams() throws IOException, InterruptedException {
        Process process = start(
                "head -c 400M /dev/zero |", "run -i raw:GRAY8:1024x1024:- --backend java -o /dev/null", "x[0,0,3]");
        await(process).ok();
    }

    @Test
    void aMissingFfmpegIsNamed() throws IOException, InterruptedException {
        await(start("PATH=" + folder + ";", "run -i blank:GRAY8:2x2 --backend reference -o ~/out.mkv", "x"))
                .fails(1, "needs ffmpeg on PATH");
        assertThat(files()).isEmpty();
    }
}
