package dev.settle.report.sharding;

import static dev.settle.report.drawing.Drawing.NONE;

import dev.settle.report.drawing.Drawing;
import dev.settle.report.drawing.PrivateFolders;
import dev.settle.report.sharding.ShardingTables.OrderRemark;
import dev.settle.report.sharding.ShardingTables.Origin;
import dev.settle.report.sharding.ShardingTables.Step;
import dev.settle.report.sharding.ShardingTables.Stop;
import dev.settle.sharding.explain.Blocker;
import dev.settle.sharding.explain.Explainer;
import dev.settle.sharding.explain.Link;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.source.Source;
import dev.settle.sharding.why.OrderRemarks;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/**
 * Adds to a sketch why each value has its sharding. Each link is stored once, with the one before
 * it, so the page grows with the program and not with the length of its chains.
 */
final class ShardingChains {
  private final ShardingSketch sketch;
  private final ShardingTables tables;
  private final Explainer explainer;
  private final Program program;
  private final PrivateFolders folders;
  private final ObjectIntHashMap<Link> steps = new ObjectIntHashMap<>();

  private ShardingChains(ShardingSketch sketch, Program program, PrivateFolders folders) {
    this.sketch = sketch;
    this.tables = sketch.tables;
    this.explainer = Explainer.of(program);
    this.program = program;
    this.folders = folders;
  }

  static void add(ShardingSketch sketch, Program program, PrivateFolders folders) {
    ShardingChains chains = new ShardingChains(sketch, program, folders);
    OrderRemarks order = new OrderRemarks(chains.explainer.shardings());
    for (int row = 0; row < sketch.rows.size(); row++) {
      chains.explain(row);
      for (String line : order.of(sketch.rows.get(row))) {
        sketch.tables.orderRemarks.add(new OrderRemark(row, chains.sentence(line.strip())));
      }
    }
  }

  /** A constant has a copy for each use. One copy stands for all that have its sharding. */
  private void explain(int row) {
    Set<Stop> stops = new LinkedHashSet<>();
    Set<String> explained = new LinkedHashSet<>();
    int[] copies = sketch.rows.get(row).values().toArray();
    for (int value : copies) {
      if (!sketch.values.isLive(value)
          || (copies.length > 1 && !explained.add(explainer.shardings().of(value).toString()))) {
        continue;
      }
      for (Link link : explainer.links(value)) {
        tables.origins.add(new Origin(row, link.axis().toString(), link.dimension(), stepOf(link)));
      }
      explainer.blockers(value).forEach(blocker -> stops.add(stopOf(row, blocker)));
    }
    tables.stops.addAll(stops);
  }

  /** Returns the step for a link, after adding those of its chain that are not there yet. */
  private int stepOf(Link last) {
    Deque<Link> missing = new ArrayDeque<>();
    Link known = last;
    while (known != null && !steps.containsKey(known)) {
      missing.push(known);
      known = known.parent().orElse(null);
    }
    int previous = known == null ? NONE : steps.get(known);
    for (Link link : missing) {
      int sentence = sentence(link.valueName() + ": " + link.sentence());
      Step step = new Step(previous, sketch.boxOf(link.row()), sentence, lineOf(link.source()));
      previous = Drawing.append(tables.steps, step);
      steps.put(link, previous);
    }
    return previous;
  }

  private Stop stopOf(int row, Blocker blocker) {
    int box = blocker.op().map(op -> sketch.boxOf(op.op())).orElseGet(() -> boxOf(blocker.value()));
    int sentence = sentence(blocker.sentence());
    return new Stop(row, blocker.dimension(), box, sentence, lineOf(blocker.source()));
  }

  private int boxOf(int value) {
    return sketch.boxOf(program.row(value));
  }

  private int sentence(String text) {
    return tables.sentences.add(folders.removeFrom(text));
  }

  private String lineOf(Source source) {
    return Drawing.Box.withoutFolder(source.line().orElse(""));
  }
}
