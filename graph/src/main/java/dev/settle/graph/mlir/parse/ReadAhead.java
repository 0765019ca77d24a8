package dev.settle.graph.mlir.parse;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.parse.BatchScanner.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Reads a long stretch of ops that have templates on two threads: one scans a batch of them while
 * the other builds the batch before.
 *
 * <p>Scanning touches only the scanner and the templates, and building only the scope and the
 * graph. Only building can fail. So the graph and the first error are those of reading op by op.
 */
final class ReadAhead {
  /** How many repeated ops in a row suggest that many more will follow. */
  static final int WORTHWHILE = 1024;

  private final Parser parser;
  private final String fileName;
  private final OpTemplates templates;

  /** The two batches that take turns. Most files never need them. */
  private List<Batch> batches = List.of();

  ReadAhead(Parser parser, OpTemplates templates) {
    this.parser = parser;
    this.fileName = parser.in.source.fileName;
    this.templates = templates;
  }

  /**
   * Appends the repeated ops that are next to {@code block}, and returns the last one's template.
   */
  @Nullable OpTemplate read(Block block, String around) {
    OpTemplate last = null;
    if (batches.isEmpty()) {
      batches = List.of(new Batch(), new Batch());
    }
    Batch scanned = scan(batches.get(0), around);
    Batch built = batches.get(1);
    while (scanned.templates.size() == BatchScanner.MOST_OPS) {
      Batch spare = built;
      // A new thread for each batch would touch megabytes of fresh heap, so this uses the pool.
      ForkJoinTask<Batch> next = ForkJoinTask.adapt(() -> scan(spare, around)).fork();
      built = scanned;
      try {
        last = build(built, block);
      } finally {
        scanned = next.join();
      }
    }
    return scanned.templates.isEmpty() ? last : build(scanned, block);
  }

  private Batch scan(Batch batch, String around) {
    return BatchScanner.scan(parser.in, templates, around, batch);
  }

  /** Returns the last op's template. */
  private OpTemplate build(Batch batch, Block block) {
    List<Value> operands = new ArrayList<>();
    int at = 0;
    for (OpTemplate template : batch.templates) {
      at = buildOp(template, batch.numbers, at, operands, block);
    }
    return batch.templates.get(batch.templates.size() - 1);
  }

  /** Builds the op whose numbers are at {@code start}, and returns where the next one's are. */
  private int buildOp(
      OpTemplate template, IntArrayList numbers, int start, List<Value> operands, Block block) {
    int at = start + 2;
    operands.clear();
    for (OpTemplate.Operand operand : template.operands()) {
      operands.add(parser.values.use(numbers.get(at), numbers.get(at + 1), operand.type()));
      at += 2;
    }
    Op op = parser.ops.make(template, operands);
    op.setPosition(fileName, numbers.get(start), numbers.get(start + 1));
    block.append(op);
    for (int i = 0; i < op.resultCount(); i++) {
      parser.values.define(numbers.get(at), numbers.get(at + 1), op.result(i), 1);
      at += 2;
    }
    return at;
  }
}
