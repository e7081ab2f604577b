package dev.pixexpr.cli;

import picocli.AutoComplete;

/** Prints the script that completes commands and options in bash and zsh. The build puts it in the archive. */
public final class Completion {
    private Completion() {}

    /** Takes no arguments. */
    public static void main(String[] args) {
        System.out.print(AutoComplete.bash("pixexpr", Main.commandLine(Streams.ofProcess(), "")));
    }
}
