package dev.pixexpr.conformance.cases;

/**
 * One line of a case file.
 *
 * @param name says what the case pins down
 * @param scenario what is run
 * @param expected what must come out
 */
public record Case(String name, Scenario scenario, Expectation expected) {}
