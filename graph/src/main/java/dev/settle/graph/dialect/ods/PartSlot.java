package dev.settle.graph.dialect.ods;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.Element.Kind;
import dev.settle.graph.mlir.syntax.OpParser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** What one part of an op holds. Each list is replaced by a growing one when it is first needed. */
final class PartSlot implements Slot {
  final Part part;
  private final Slots owner;

  List<OpParser.Reference> references = List.of();

  /** The sizes of the inner lists of a variadic of variadics. */
  List<Integer> innerSizes = List.of();

  /** Where each region or successor stands among those that the text has. */
  List<Integer> positions = List.of();

  List<Value> values = List.of();
  List<Region> regions = List.of();
  List<Block> successors = List.of();

  private List<Type> types = List.of();
  private boolean isTyped;

  PartSlot(Slots owner, Part part) {
    this.owner = owner;
    this.part = part;
  }

  /** Appends in place, but holds a lone item, as most slots have, in the smallest of lists. */
  private static <T> List<T> plus(List<T> list, T item) {
    if (list.isEmpty()) {
      return List.of(item);
    }
    List<T> longer = list instanceof ArrayList ? list : new ArrayList<>(list);
    longer.add(item);
    return longer;
  }

  boolean lacksTypes() {
    if (isTyped) {
      return false;
    }
    if (part.kind == Kind.RESULT) {
      return part.group.isSingle() || !owner.format.typed.get(part.index);
    }
    return part.kind == Kind.OPERAND && size() > 0;
  }

  /** Gives {@code type} to all members, if they lack types and their number is known. */
  boolean fill(Type type) {
    if (!lacksTypes() || (part.kind == Kind.RESULT && !part.group.isSingle())) {
      return false;
    }
    int count = part.kind == Kind.RESULT ? 1 : size();
    types = count == 1 ? List.of(type) : Collections.nCopies(count, type);
    isTyped = true;
    return true;
  }

  void clearTypes() {
    types = List.of();
    isTyped = false;
  }

  @Override
  public String name() {
    return part.name;
  }

  @Override
  public int size() {
    return switch (part.kind) {
      case OPERAND, ALL_OPERANDS -> references.size() + values.size();
      case RESULT, ALL_RESULTS -> types.size();
      default -> positions.size() + regions.size() + successors.size();
    };
  }

  @Override
  public List<Type> types() {
    if (part.kind == Kind.ATTRIBUTE && !isTyped) {
      return attribute().flatMap(Attribute::valueType).map(List::of).orElse(List.of());
    }
    return types;
  }

  @Override
  public Optional<Attribute> attribute() {
    return owner.attributes().get(part.name);
  }

  @Override
  public void add(OpParser.Reference operand) {
    references = plus(references, operand);
  }

  @Override
  public void addGroup(List<OpParser.Reference> operands) {
    operands.forEach(this::add);
    innerSizes = plus(innerSizes, operands.size());
  }

  @Override
  public void addTypes(List<Type> more) {
    isTyped = true;
    for (int i = 0; i < more.size(); i++) {
      addType(more.get(i));
    }
  }

  @Override
  public void addType(Type type) {
    isTyped = true;
    types = plus(types, type);
  }

  @Override
  public void set(Attribute value) {
    owner.parser().set(part.name, value);
  }

  @Override
  public Region readRegion(List<OpParser.Parameter> parameters) {
    positions = plus(positions, owner.nextPosition(Kind.REGION));
    Region region = owner.parser().region(parameters);
    complete(region);
    return region;
  }

  /** Adds the block and the terminator that the text may leave out. */
  private void complete(Region region) {
    Optional<String> terminator = owner.format.definition.implicitTerminator();
    if (terminator.isPresent()) {
      Optional<Op> last = region.isEmpty() ? Optional.empty() : region.entry().last();
      boolean mayEnd = last.filter(op -> op.has(Trait.TERMINATOR)).isPresent();
      if (!mayEnd) {
        owner.parser().terminate(region, terminator.get());
      }
    } else if (region.isEmpty() && owner.format.definition.has("SingleBlock")) {
      region.addBlock();
    }
  }

  void addEmptyRegion() {
    positions = plus(positions, owner.nextPosition(Kind.REGION));
    owner.parser().emptyRegion();
  }

  @Override
  public void readSuccessor() {
    positions = plus(positions, owner.nextPosition(Kind.SUCCESSOR));
    owner.parser().successor();
  }

  @Override
  public Op op() {
    return owner.op();
  }

  @Override
  public List<Value> values() {
    return values;
  }

  @Override
  public List<List<Value>> groups() {
    List<List<Value>> groups = new ArrayList<>();
    int start = 0;
    for (int size : innerSizes) {
      groups.add(values.subList(start, start + size));
      start += size;
    }
    return groups;
  }

  @Override
  public List<Region> regions() {
    return regions;
  }

  @Override
  public List<Block> successors() {
    return successors;
  }

  @Override
  public Attributes dictionary() {
    return owner.unsaid();
  }
}
