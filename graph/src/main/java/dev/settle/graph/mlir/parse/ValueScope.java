package dev.settle.graph.mlir.parse;

import dev.settle.graph.Block;
import dev.settle.graph.InputException;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.text.Grammar;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The values that have names at the point being read. A name is passed around as the offset of its
 * {@code %}, so that neither a definition nor a use allocates.
 *
 * <p>Each name has a slot: a number's is the number, and any other name's is negative.
 */
final class ValueScope {
  /** A value that is used before it is defined, and the offset of its first use. */
  private record Forward(Value placeholder, int offset) {}

  private final Source source;
  private final OpGraph graph;
  private final SpanTable<Integer> spelledSlots;
  private final List<String> spellings = new ArrayList<>();

  private final NamedValues numbered = new NamedValues();
  private final NamedValues spelled = new NamedValues();

  /**
   * The slots that the open regions have defined, as the starts and ends of ranges. The newest
   * range is kept apart, since a file mostly numbers its values in order.
   */
  private final IntArrayList defined = new IntArrayList();

  private int rangeStart;
  private int rangeEnd;

  /** By slot and position in the run, in order of first use. */
  private final Map<Integer, Map<Integer, Forward>> forwards = new LinkedHashMap<>();

  /** For each region around this one, its {@link #firstUsable} and the size of {@link #defined}. */
  private final IntArrayList outer = new IntArrayList();

  /** Values with lower ids were made before the function being read. */
  private int firstUsable;

  /** The numbers that have been the whole name of a value, in any region. */
  private final BitSet numbersDefined = new BitSet();

  private boolean sawCapture;
  private @Nullable Block placeholders;

  ValueScope(Source source, OpGraph graph) {
    this.source = source;
    this.graph = graph;
    this.spelledSlots = new SpanTable<>(source);
  }

  /** Starts a region. One that is {@code isolated} must not use the values around it. */
  void enter(boolean isolated) {
    startRange(0);
    outer.add(firstUsable);
    outer.add(defined.size());
    firstUsable = isolated ? graph.valueIdBound() : firstUsable;
  }

  /** Ends a region, and forgets the names that it defined. */
  void leave() {
    int mark = outer.removeAtIndex(outer.size() - 1);
    firstUsable = outer.removeAtIndex(outer.size() - 1);
    startRange(0);
    while (defined.size() > mark) {
      int end = defined.removeAtIndex(defined.size() - 1);
      int start = defined.removeAtIndex(defined.size() - 1);
      if (start >= 0) {
        numbered.clear(start, end);
      } else {
        spelled.clear(index(start), index(start) + 1);
      }
    }
  }

  private void startRange(int slot) {
    if (rangeStart != rangeEnd) {
      defined.add(rangeStart);
      defined.add(rangeEnd);
    }
    rangeStart = slot;
    rangeEnd = slot;
  }

  /** Gives the name at {@code offset} to {@code count} values, from {@code first} on. */
  void define(int offset, Value first, int count) {
    define(offset, source.valueNumber(offset), first, count);
  }

  /** Defines a name whose {@link Source#valueNumber} is known. */
  void define(int offset, int number, Value first, int count) {
    int slot = number >= 0 ? number : slot(offset, source.nameEnd(offset + 1));
    if (runs(slot).first(index(slot)) != null) {
      throw source.error(offset, "the value " + quote(offset) + " is defined twice");
    }
    runs(slot).set(index(slot), first, count);
    if (slot != rangeEnd || slot <= 0) {
      startRange(slot);
    }
    rangeEnd++;
    if (count > 1) {
      String name = source.text(offset, source.nameEnd(offset + 1));
      for (int i = 0; i < count; i++) {
        member(first, i).setName(name + "#" + i);
      }
    } else if (slot >= 0) {
      first.setName(slot);
      numbersDefined.set(slot);
    } else {
      first.setName(spellings.get(index(slot)));
    }
    if (!forwards.isEmpty()) {
      resolveForwards(slot);
    }
  }

  /** Returns whether any value so far was called {@code %number}. */
  boolean wasDefined(int number) {
    return numbersDefined.get(number);
  }

  private void resolveForwards(int slot) {
    Map<Integer, Forward> waiting = forwards.remove(slot);
    if (waiting != null) {
      for (Forward forward : waiting.values()) {
        Value placeholder = forward.placeholder();
        placeholder.replaceUsesWith(use(forward.offset(), placeholder.type()));
      }
    }
  }

  /** Returns the value named at {@code offset}, or a stand-in if its definition is yet to come. */
  Value use(int offset, Type type) {
    return use(offset, source.valueNumber(offset), type);
  }

  /** Uses a name whose {@link Source#valueNumber} is known. */
  Value use(int offset, int number, Type type) {
    Value value = number >= 0 ? numbered.first(number) : null;
    if (value == null) {
      value = memberOrPlaceholder(offset, type);
    }
    if (!Objects.equals(value.type(), type)) {
      throw wrongType(offset, type, value);
    }
    sawCapture |= value.id() < firstUsable;
    return value;
  }

  private Value memberOrPlaceholder(int offset, Type type) {
    int end = source.nameEnd(offset + 1);
    int slot = slot(offset, end);
    long position = position(end);
    Value first = runs(slot).first(index(slot));
    int count = first == null ? Integer.MAX_VALUE : runs(slot).count(index(slot));
    if (position < 0 || position >= count) {
      int number = source.resultNumber(end);
      String result = source.text(number, source.digitsEnd(number));
      throw source.error(offset, quote(offset) + " has no result " + Source.quote(result));
    }
    return first == null
        ? placeholder(slot, (int) position, offset, type)
        : member(first, (int) position);
  }

  private InputException wrongType(int offset, Type type, Value value) {
    return source.error(
        offset,
        "%s is used as a %s, but elsewhere has the type %s"
            .formatted(quote(offset), Source.quote(type), Source.quote(value.type())));
  }

  /** Returns whether a value was used before its definition, or outside its function. */
  boolean mayBreakDominance() {
    return placeholders != null || sawCapture;
  }

  /** Returns whether the name at {@code offset} is that of a control value defined earlier. */
  boolean isControl(int offset) {
    int end = source.nameEnd(offset + 1);
    int slot = slot(offset, end);
    long position = position(end);
    Value first = runs(slot).first(index(slot));
    return first != null
        && position >= 0
        && position < runs(slot).count(index(slot))
        && member(first, (int) position).type().isControl();
  }

  /** Returns the number after the {@code #} that may follow a name. */
  private long position(int end) {
    int number = source.resultNumber(end);
    return number < 0 ? 0 : source.decimal(number, source.digitsEnd(number));
  }

  private static Value member(Value first, int position) {
    return position == 0 ? first : first.owner().result(first.index() + position);
  }

  private Value placeholder(int slot, int position, int offset, Type type) {
    Block holder = placeholders == null ? graph.newBlock() : placeholders;
    placeholders = holder;
    return forwards
        .computeIfAbsent(slot, unused -> new LinkedHashMap<>(2))
        .computeIfAbsent(position, unused -> new Forward(holder.addArgument(type), offset))
        .placeholder();
  }

  /** Refuses the first use of a name that was never defined. */
  void requireAllDefined() {
    if (!forwards.isEmpty()) {
      int offset = forwards.values().iterator().next().values().iterator().next().offset();
      throw source.error(offset, "the value " + quote(offset) + " is not defined");
    }
  }

  private int slot(int offset, int end) {
    long number = Grammar.isDigit(source.at(offset + 1)) ? source.decimal(offset + 1, end) : -1;
    if (source.isPlainNumber(number, offset + 1, end)) {
      return (int) number;
    }
    Integer slot = spelledSlots.get(offset, end);
    if (slot == null) {
      slot = ~spellings.size();
      spellings.add(source.text(offset, end));
      spelledSlots.put(offset, end, slot);
    }
    return slot;
  }

  private NamedValues runs(int slot) {
    return slot >= 0 ? numbered : spelled;
  }

  private static int index(int slot) {
    return slot >= 0 ? slot : ~slot;
  }

  private String quote(int offset) {
    return Source.quote(source.text(offset, source.nameEnd(offset + 1)));
  }
}
