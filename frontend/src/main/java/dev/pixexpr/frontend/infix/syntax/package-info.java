/** The syntax tree, and the parser that builds it from expanded tokens. Neither recurses. */
package dev.pixexpr.frontend.infix.syntax;
