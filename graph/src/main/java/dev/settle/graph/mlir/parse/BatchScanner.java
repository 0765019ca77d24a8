package dev.settle.graph.mlir.parse;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Scans one batch of ops that have templates. It refuses nothing, but stops before whatever it does
 * not know. The thread that scans makes its own, so that what it writes for each op shares no cache
 * line with what the building thread reads.
 */
final class BatchScanner {
  /** So many ops that building them takes far longer than waking a thread. */
  static final int MOST_OPS = 16_384;

  /** Ops that have been scanned. */
  static final class Batch {
    final List<OpTemplate> templates = new ArrayList<>(MOST_OPS);

    /**
     * For each op: its line, its column, and the names of its operands and of its results. A name
     * is its offset and its {@link Source#valueNumber}.
     */
    final IntArrayList numbers = new IntArrayList(8 * MOST_OPS);
  }

  private final Scanner in;
  private final OpTemplates templates;
  private final String around;
  private final Batch batch;
  private final IntArrayList resultNames = new IntArrayList();
  private final IntArrayList references = new IntArrayList();

  private BatchScanner(Source source, OpTemplates templates, String around, Batch batch) {
    this.in = new Scanner(source);
    this.templates = templates;
    this.around = around;
    this.batch = batch;
  }

  /** Fills {@code batch} with the ops that are next, moves {@code in} past them, and returns it. */
  static Batch scan(Scanner in, OpTemplates templates, String around, Batch batch) {
    batch.templates.clear();
    batch.numbers.clear();
    BatchScanner scanner = new BatchScanner(in.source, templates, around, batch);
    Scanner afterLastOp = new Scanner(in.source);
    afterLastOp.moveTo(in);
    scanner.in.moveTo(in);
    while (batch.templates.size() < MOST_OPS && scanner.scanOp()) {
      afterLastOp.moveTo(scanner.in);
    }
    in.moveTo(afterLastOp);
    return batch;
  }

  /** Adds the next op to the batch, or returns false. */
  private boolean scanOp() {
    boolean isPlain = scanResultNames();
    in.next();
    int line = in.line();
    int column = in.column();
    OpTemplate template = isPlain ? templates.accept(in, around, references) : null;
    if (template == null
        || template.resultTypes().size() != resultNames.size()
        || template.successors().length > 0
        || in.isAt("loc")) {
      return false;
    }
    batch.templates.add(template);
    batch.numbers.add(line);
    batch.numbers.add(column);
    for (OpTemplate.Operand operand : template.operands()) {
      addName(references.get(operand.place()));
    }
    for (int i = 0; i < resultNames.size(); i++) {
      addName(resultNames.get(i));
    }
    return true;
  }

  /** Passes {@code %a, %b =}, if any, and returns whether the names had that form. */
  private boolean scanResultNames() {
    resultNames.clear();
    while (in.peek() == '%') {
      int end = in.source.nameEnd(in.offset() + 1);
      if (end == in.offset() + 1) {
        return false;
      }
      resultNames.add(in.offset());
      in.moveTo(end);
      if (!in.accept(',')) {
        return in.accept('=');
      }
    }
    return resultNames.isEmpty();
  }

  private void addName(int offset) {
    batch.numbers.add(offset);
    batch.numbers.add(in.source.valueNumber(offset));
  }
}
