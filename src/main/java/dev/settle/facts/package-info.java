/**
 * What {@code settle analyze} and the report show: the results of analyses as tables with a row for
 * each value, op or node, their explanations, and writers of text, TSV and JSON.
 */
@NullMarked
package dev.settle.facts;

import org.jspecify.annotations.NullMarked;
