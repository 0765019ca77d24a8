package dev.settle.graph.mlir.parse;

import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Type;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/** The parts of an op that is being read. One draft serves all ops at one depth in turn. */
final class Draft {
  /** The offset of each name before the {@code =}, and then how many results it stands for. */
  final IntArrayList resultNames = new IntArrayList();

  /** The offset of each operand's name. */
  final IntArrayList operands = new IntArrayList();

  /** The offset of each successor's label, in text order. */
  final IntArrayList labels = new IntArrayList();

  final List<Type> operandTypes = new ArrayList<>();
  final List<Region> regions = new ArrayList<>();
  final List<Block> successors = new ArrayList<>();

  /** The ops that a custom form leaves unsaid, which share this one's location. */
  final List<Op> implied = new ArrayList<>();

  List<Type> resultTypes = List.of();
  Attributes attributes = Attributes.EMPTY;
  String name = "";

  /** Whether the op is known to be in custom form. */
  boolean custom;

  /** Whether the op's regions may use no value from outside. */
  boolean isolated;

  /** Whether no template can stand for the form: it compares names, or reorders successors. */
  boolean needsParsing;

  /** Whether the op stays if it breaks a rule. */
  boolean isTolerated;

  /** Whether the verifier has rules for this kind of op. */
  boolean known;

  /** The namespace that the ops in this op's regions may leave out. */
  String defaultNamespace = "";

  /** The {@code <{...}>} of an op in generic form. */
  @Nullable Attributes properties;

  /** Where the op's name stands. */
  int offset;

  int line;
  int column;

  Location.Position position(Source source) {
    return new Location.Position(source.fileName, line, column);
  }

  /** Prepares for the next op. */
  void open() {
    resultNames.clear();
    implied.clear();
    custom = false;
  }

  /** Prepares for an op whose form must be parsed. */
  void clearForm() {
    operands.clear();
    operandTypes.clear();
    regions.clear();
    successors.clear();
    labels.clear();
    resultTypes = List.of();
    attributes = Attributes.EMPTY;
    properties = null;
    needsParsing = false;
  }
}
