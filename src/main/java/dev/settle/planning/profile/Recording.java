package dev.settle.planning.profile;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a profile holds, whatever its format.
 *
 * @param steps the runs of each session step or top-level function call, in order of time
 * @param programs the names of the ops in each program that XLA compiled, by the program's name
 */
record Recording(List<List<OpRun>> steps, Map<String, Set<String>> programs) {}
