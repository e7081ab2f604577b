/** Cases: a program, its inputs and what must come out; their files; and running one on a backend. */
package dev.pixexpr.conformance.cases;
