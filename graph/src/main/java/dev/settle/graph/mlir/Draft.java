package dev.settle.graph.mlir;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Type;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** The parts of an op that is being read. One draft serves all ops at one depth in turn. */
final class Draft {
  /** The offset of each name before the {@code =}, and then how many results it stands for. */
  final IntArrayList resultNames = new IntArrayList();

  /** The offset of each operand's name. */
  final IntArrayList operands = new IntArrayList();

  final List<Type> operandTypes = new ArrayList<>();
  final List<Region> regions = new ArrayList<>();
  final List<Block> successors = new ArrayList<>();

  /** The ops that a custom form leaves unsaid, which share this one's location. */
  final List<Op> implied = new ArrayList<>();

  List<Type> resultTypes = List.of();
  Attributes attributes = Attributes.EMPTY;
  String name = "";

  /** Whether the verifier has rules for this kind of op. */
  boolean known;

  /** Where the op's name stands. */
  int offset;

  Location location = Location.UNKNOWN;

  void clear() {
    resultNames.clear();
    operands.clear();
    operandTypes.clear();
    regions.clear();
    successors.clear();
    implied.clear();
    resultTypes = List.of();
    attributes = Attributes.EMPTY;
  }

  void set(String key, Attribute value) {
    attributes = attributes.with(key, value);
  }

  /** Returns how many operands have no type yet. */
  int untyped() {
    return operands.size() - operandTypes.size();
  }

  /** Gives {@code type} to each operand that has none yet. */
  void typeRest(Type type) {
    while (untyped() > 0) {
      operandTypes.add(type);
    }
  }
}
