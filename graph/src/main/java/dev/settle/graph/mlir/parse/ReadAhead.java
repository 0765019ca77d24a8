package dev.settle.graph.mlir.parse;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.io.SideTask;
import dev.settle.graph.mlir.parse.BatchScanner.Batch;
import java.util.ArrayList;
import java.util.List;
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
    Batch scanned = scan(new Batch(), around);
    Batch built = new Batch();
    while (scanned.templates.size() == BatchScanner.MOST_OPS) {
      Batch spare = built;
      SideTask<Batch> next = SideTask.start(BatchScanner.MOST_OPS, () -> scan(spare, around));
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
