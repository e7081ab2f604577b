/** Tokens, where they came from, and what every later phase needs to walk them and to report on them. */
package dev.pixexpr.frontend.infix.text;
