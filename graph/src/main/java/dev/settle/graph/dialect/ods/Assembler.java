package dev.settle.graph.dialect.ods;

import dev.settle.graph.Attribute;
import dev.settle.graph.Type;
import dev.settle.graph.dialect.ods.Element.Kind;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.verify.Segments;
import java.util.ArrayList;
import java.util.List;

/** Hands the parts that a format has read to the parser, typed and in the order of the op. */
final class Assembler {
  private final Slots slots;
  private final Format format;
  private final OpParser parser;

  Assembler(Slots slots) {
    this.slots = slots;
    this.format = slots.format;
    this.parser = slots.parser();
  }

  void assemble() {
    boolean listsAllOperands = format.named.get(format.allOperands.index);
    boolean listsAllResults = format.typed.get(format.allResults.index);
    if (listsAllOperands) {
      divideOperands();
    }
    if (format.typed.get(format.allOperands.index)) {
      divideOperandTypes();
    }
    if (listsAllResults) {
      divideResults();
    }
    slots.completeTypes();
    for (int i = 0; i < format.operands.size(); i++) {
      addOperands(slots.get(format.operands.get(i)));
    }
    setResults();
    if (format.definition.has(GroupSizes.SIZED_OPERANDS) && !listsAllOperands) {
      parser.set(Segments.OPERANDS, sizesOf(format.operands));
    }
    if (format.definition.has(GroupSizes.SIZED_RESULTS) && !listsAllResults) {
      parser.set(GroupSizes.RESULTS, sizesOf(format.results));
    }
    if (!format.regions.isEmpty() && !format.named.get(format.allRegions.index)) {
      parser.orderRegions(positions(format.regions));
    }
    if (!format.successors.isEmpty() && !format.named.get(format.allSuccessors.index)) {
      parser.orderSuccessors(positions(format.successors));
    }
  }

  private void divideOperands() {
    List<OpParser.Reference> all = slots.get(format.allOperands).references;
    int[] sizes = sizes(format.operands, all.size(), Segments.OPERANDS, "operands");
    for (int i = 0; i < sizes.length; i++) {
      slots.get(format.operands.get(i)).references = OpDefinition.part(all, sizes, i);
    }
  }

  private void divideOperandTypes() {
    List<Type> all = slots.get(format.allOperands).types();
    int[] sizes = new int[format.operands.size()];
    int total = 0;
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = slots.get(format.operands.get(i)).size();
      total += sizes[i];
    }
    requireTypes(all.size(), total);
    for (int i = 0; i < sizes.length; i++) {
      slots.get(format.operands.get(i)).addTypes(OpDefinition.part(all, sizes, i));
    }
  }

  private void divideResults() {
    List<Type> all = slots.get(format.allResults).types();
    int[] sizes = sizes(format.results, all.size(), GroupSizes.RESULTS, "results");
    for (int i = 0; i < sizes.length; i++) {
      slots.get(format.results.get(i)).addTypes(OpDefinition.part(all, sizes, i));
    }
  }

  /** Divides a list among its groups, by the attribute {@code segments} if the text has it. */
  private int[] sizes(List<Part> parts, int total, String segments, String noun) {
    int single = 0;
    for (Part part : parts) {
      single += part.group.isSingle() ? 1 : 0;
    }
    Attribute.IntArray listed =
        parser.attributes().get(segments, Attribute.IntArray.class).orElse(null);
    int[] sizes = new int[parts.size()];
    long sum = 0;
    boolean fit = true;
    for (int i = 0; i < sizes.length; i++) {
      if (listed != null && listed.values().size() == sizes.length) {
        sizes[i] = (int) listed.values().get(i);
      } else {
        sizes[i] = parts.get(i).group.isSingle() ? 1 : (total - single) / (sizes.length - single);
      }
      fit &= sizes[i] >= 0;
      sum += sizes[i];
    }
    if (!fit || sum != total) {
      throw parser.error("'" + parser.name() + "' has the wrong number of " + noun + ": " + total);
    }
    return sizes;
  }

  private void requireTypes(int types, int operands) {
    if (types != operands) {
      throw parser.error(
          "'%s' has the wrong number of operand types: %d, not %d"
              .formatted(parser.name(), types, operands));
    }
  }

  private void addOperands(PartSlot slot) {
    List<Type> types = slot.types();
    // A directive may give a type to an optional operand without looking whether it is there.
    if (slot.size() > 0 || slot.part.group.arity() != Group.Arity.OPTIONAL) {
      requireTypes(types.size(), slot.size());
    }
    for (int i = 0; i < slot.size(); i++) {
      parser.addOperand(slot.references.get(i));
      parser.typeNext(types.get(i));
    }
    if (!slot.part.group.sizes().isEmpty() && format.named.get(slot.part.index)) {
      long[] sizes = slot.innerSizes.stream().mapToLong(size -> size).toArray();
      parser.set(slot.part.group.sizes(), Segments.of(sizes));
    }
  }

  private void setResults() {
    if (format.results.size() == 1) {
      parser.setResults(slots.get(format.results.get(0)).types());
      return;
    }
    List<Type> types = new ArrayList<>();
    for (Part part : format.results) {
      if (!GroupSizes.fits(part.group, slots.get(part).size())) {
        throw parser.error("'" + part.name + "' has the wrong number of types");
      }
      types.addAll(slots.get(part).types());
    }
    parser.setResults(types);
  }

  private Attribute sizesOf(List<Part> parts) {
    long[] sizes = new long[parts.size()];
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = slots.get(parts.get(i)).size();
    }
    return Segments.of(sizes);
  }

  private List<Integer> positions(List<Part> parts) {
    List<Integer> positions = new ArrayList<>();
    for (Part part : parts) {
      PartSlot slot = slots.get(part);
      if (part.kind == Kind.REGION && part.group.isSingle() && slot.size() == 0) {
        slot.addEmptyRegion();
      }
      positions.addAll(slot.positions);
    }
    return positions;
  }
}
