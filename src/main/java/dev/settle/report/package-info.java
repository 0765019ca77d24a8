/**
 * Pictures of a graph: the HTML page of {@link dev.settle.report.Report}, and DOT and GraphML.
 *
 * <p>A sketch in {@code program}, {@code calls} or {@code sharding} makes a {@code Drawing}, which
 * is a few flat tables. The page's scripts, in this package's resources, read those tables and lay
 * out what is open.
 */
@NullMarked
package dev.settle.report;

import org.jspecify.annotations.NullMarked;
