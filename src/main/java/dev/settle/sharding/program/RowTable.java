package dev.settle.sharding.program;

import dev.settle.graph.Value;
import dev.settle.sharding.program.Template.Local;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Which numbered values stand for which of the user's. Rows are made when they are asked for. */
final class RowTable {
  private final CallPath root;

  /** For each value, the copy of the same local that was made before it, or -1. */
  private final IntArrayList earlierCopies = new IntArrayList();

  /** For each value that stands for none of the user's, the value whose row names it. */
  private final Map<Integer, Integer> namesakes = new HashMap<>();

  private final IntArrayList results = new IntArrayList();
  private @Nullable List<Row> rows;
  private Row[] byValue = {};

  RowTable(CallPath root) {
    this.root = root;
  }

  /** Notes the next value, which is a copy of a local unless that is -1. */
  void addValue(CallPath path, int local) {
    int value = earlierCopies.size();
    earlierCopies.add(local < 0 ? -1 : path.lastCopies()[local]);
    if (local >= 0) {
      path.lastCopies()[local] = value;
    }
  }

  void addResult(int value) {
    results.add(value);
  }

  void nameLike(int added, int value) {
    namesakes.put(added, namesakes.getOrDefault(value, value));
  }

  /** Returns the rows. No value may be added afterwards. */
  synchronized List<Row> rows() {
    if (rows == null) {
      rows = Collections.unmodifiableList(build());
    }
    return rows;
  }

  synchronized Row of(int value) {
    rows();
    return byValue[namesakes.getOrDefault(value, value)];
  }

  /** Returns the rows of the values so far. */
  List<Row> build() {
    List<Row> all = new ArrayList<>(earlierCopies.size());
    byValue = new Row[earlierCopies.size()];
    Map<Template, String[]> names = new HashMap<>();
    Deque<CallPath> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      CallPath path = pending.pop();
      addRows(path, names.computeIfAbsent(path.template(), RowTable::names), all);
      for (int call = path.template().calls.size() - 1; call >= 0; call--) {
        pending.push(path.callee(call));
      }
    }
    for (int i = 0; i < results.size(); i++) {
      IntList value = copies(results.get(i));
      Row row = new Row(root, "return#" + i, -1, Optional.empty(), value);
      byValue[results.get(i)] = row;
      all.add(row);
    }
    return all;
  }

  private void addRows(CallPath path, String[] names, List<Row> all) {
    List<Local> locals = path.template().locals;
    for (int number = 0; number < locals.size(); number++) {
      Local local = locals.get(number);
      if (local.source == null) {
        continue;
      }
      IntList copies = copies(path.lastCopies()[number]);
      Row row = new Row(path, names[number], local.index, Optional.of(local.source), copies);
      all.add(row);
      name(path.lastCopies()[number], row);
      // The reshape that XLA adds comes directly before its broadcast.
      if (number > 0 && locals.get(number - 1).source == null) {
        name(path.lastCopies()[number - 1], row);
      }
    }
  }

  /** A loop's result comes before its arguments, and so names the value that they share. */
  private void name(int lastCopy, Row row) {
    for (int value = lastCopy; value >= 0 && byValue[value] == null; ) {
      byValue[value] = row;
      value = earlierCopies.get(value);
    }
  }

  private IntList copies(int last) {
    IntArrayList copies = new IntArrayList(1);
    for (int value = last; value >= 0; value = earlierCopies.get(value)) {
      copies.add(value);
    }
    return copies.reverseThis().asUnmodifiable();
  }

  private static String[] names(Template template) {
    String[] names = new String[template.locals.size()];
    Map<String, Integer> definitions = new HashMap<>(2 * names.length);
    for (int number = 0; number < names.length; number++) {
      Value source = template.locals.get(number).source;
      if (source != null) {
        String name = source.toString();
        int count = definitions.merge(name, 1, Integer::sum);
        names[number] = count == 1 ? name : name + "~" + count;
      }
    }
    return names;
  }
}
