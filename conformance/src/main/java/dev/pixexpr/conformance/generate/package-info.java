/**
 * Random programs and pictures. All are decoded from a flat list of {@link dev.pixexpr.conformance.generate.Choices},
 * and every such list gives a valid program, so a reducer may edit the list freely.
 */
package dev.pixexpr.conformance.generate;
