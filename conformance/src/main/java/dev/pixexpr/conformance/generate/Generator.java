package dev.pixexpr.conformance.generate;

import dev.pixexpr.Syntax;
import dev.pixexpr.conformance.cases.Scenario;
import java.util.List;

/**
 * Decodes choices into a valid program with its pictures and options.
 *
 * @param profile the odds of fresh choices
 * @param syntax the language of the program
 */
public record Generator(Profile profile, Syntax syntax) {
    /** Returns the scenario that the choices stand for. */
    public Scenario generate(Choices choices) {
        Setting setting = new Setting(choices, profile);
        List<String> programs = syntax == Syntax.IR
                ? List.of(new IrGenerator(choices, profile, setting).program().toString())
                : new TextGenerator(choices, profile, setting, syntax).programs();
        return setting.scenario(syntax, programs);
    }
}
