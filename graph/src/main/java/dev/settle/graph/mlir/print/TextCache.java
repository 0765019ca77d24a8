package dev.settle.graph.mlir.print;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The texts of recent ops, with holes for their operands and successors. Most ops of a large
 * program are spelled like an earlier one, and filling holes costs far less than following a form.
 */
final class TextCache {
  private static final int SLOTS = 1024;

  /** Recording takes time quadratic in the holes, and wider ops seldom repeat. */
  private static final int MOST_HOLES = 16;

  /** A place where an operand's name, or else a successor's label, stands after some text. */
  private record Hole(String before, boolean isOperand, int index) {}

  private record Template(Op model, List<Hole> holes, String end) {}

  private final @Nullable Template[] templates = new Template[SLOTS];
  private final Names names;
  private final StringBuilder text;

  // The op whose text is being recorded, its holes so far, and the end of the last of them.
  private @Nullable Op recorded;
  private final List<Hole> holes = new ArrayList<>();
  private int position;

  TextCache(Names names, StringBuilder text) {
    this.names = names;
    this.text = text;
  }

  /** Returns whether the text of {@code op} may be recorded and repeated. */
  static boolean suits(Op op) {
    return op.regions().isEmpty() && op.operandCount() + op.successors().size() <= MOST_HOLES;
  }

  /** Adds the text of {@code op} and returns true, if a like op has been recorded. */
  boolean repeat(Op op) {
    Template template = templates[slot(op)];
    if (template == null || !areAlike(op, template.model())) {
      return false;
    }
    for (int i = 0; i < template.holes().size(); i++) {
      Hole hole = template.holes().get(i);
      text.append(hole.before());
      text.append(
          hole.isOperand()
              ? names.of(op.operand(hole.index()))
              : names.of(op.successors().get(hole.index())));
    }
    text.append(template.end());
    return true;
  }

  /** Takes the text to come for that of {@code op}. */
  void startRecording(Op op) {
    recorded = op;
    holes.clear();
    position = text.length();
  }

  /** Notes that {@code name}, which is about to be added, stands for {@code value}. */
  void note(Value value, String name) {
    if (recorded != null) {
      addHole(true, recorded.operands(), value, name);
    }
  }

  /** Notes that {@code label}, which is about to be added, stands for {@code block}. */
  void note(Block block, String label) {
    if (recorded != null) {
      addHole(false, recorded.successors(), block, label);
    }
  }

  /** If an op has one operand twice, its text does not tell which hole is which. */
  private <T> void addHole(boolean isOperand, List<T> parts, T part, String name) {
    int index = parts.indexOf(part);
    if (index < 0 || index != parts.lastIndexOf(part)) {
      recorded = null;
      return;
    }
    holes.add(new Hole(text.substring(position), isOperand, index));
    position = text.length() + name.length();
  }

  /** Gives up the recording, if there is one. */
  void discard() {
    recorded = null;
  }

  void finishRecording() {
    if (recorded != null) {
      templates[slot(recorded)] =
          new Template(recorded, List.copyOf(holes), text.substring(position));
      recorded = null;
    }
  }

  private static int slot(Op op) {
    int hash = op.name().hashCode() + System.identityHashCode(op.attributes());
    hash = 31 * hash + op.operandCount();
    hash = 31 * hash + System.identityHashCode(op.block().owner().kind());
    if (op.resultCount() > 0) {
      hash += System.identityHashCode(op.result(0).type());
    }
    if (op.operandCount() > 0) {
      hash += System.identityHashCode(op.operand(0).type()) / 2;
    }
    return hash & (SLOTS - 1);
  }

  @SuppressWarnings("ReferenceEquality") // Ops share these objects, and a miss only costs time.
  private static boolean areAlike(Op op, Op model) {
    boolean alike =
        op.kind() == model.kind()
            && op.attributes() == model.attributes()
            && op.operandCount() == model.operandCount()
            && op.resultCount() == model.resultCount()
            && op.successors().size() == model.successors().size()
            && op.block().owner().kind() == model.block().owner().kind();
    for (int i = 0; alike && i < op.operandCount(); i++) {
      alike = op.operand(i).type() == model.operand(i).type();
    }
    for (int i = 0; alike && i < op.resultCount(); i++) {
      alike = op.result(i).type() == model.result(i).type();
    }
    for (int i = 0; alike && i < op.successors().size(); i++) {
      alike = argumentCount(op, i) == argumentCount(model, i);
    }
    return alike;
  }

  private static int argumentCount(Op op, int successor) {
    return op.successors().get(successor).arguments().size();
  }
}
