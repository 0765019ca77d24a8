package dev.settle.graph.mlir.parse;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Dialects;
import dev.settle.graph.Location;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Types;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;

/** The readers of one file, which share its text and its graph. */
final class Parser {
  /** Two dictionaries, compared by identity since equal spellings share one. */
  private record Union(Attributes first, Attributes second) {
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(Object other) {
      return other instanceof Union that && first == that.first && second == that.second;
    }

    @Override
    public int hashCode() {
      return 31 * System.identityHashCode(first) + System.identityHashCode(second);
    }
  }

  final OpGraph graph;
  final Scanner in;
  final TypeReader types;
  final AttributeReader attributes;
  final ValueScope values;
  final RegionReader regions;
  final OpReader ops;
  private final Map<Union, Attributes> unions = new HashMap<>();

  Parser(Source source, Dialects dialects) {
    graph = new OpGraph(dialects);
    in = new Scanner(source);
    Aliases aliases = new Aliases(in);
    DialectBodies bodies = new DialectBodies(in, aliases, dialects);
    types = new TypeReader(in, aliases, bodies, this::attribute);
    attributes = new AttributeReader(in, aliases, types, bodies);
    values = new ValueScope(source, graph);
    regions = new RegionReader(this, in, graph);
    ops = new OpReader(this, in, graph);
  }

  private Attribute attribute() {
    return attributes.attribute();
  }

  /** Reads {@code %name} or {@code %name#3}, and returns its offset. */
  int reference() {
    int end = in.nameEnd('%', "a value");
    int start = in.offset();
    in.moveTo(end);
    if (in.source.resultNumber(end) >= 0) {
      in.moveTo(in.source.digitsEnd(in.next() + 1));
    }
    return start;
  }

  /** Returns the entries of both dictionaries, the second of which stands at {@code offset}. */
  Attributes unite(Attributes first, Attributes second, int offset) {
    if (first.isEmpty()) {
      return second;
    }
    Union both = new Union(first, second);
    return unions.computeIfAbsent(both, unused -> unite(both, offset));
  }

  private Attributes unite(Union both, int offset) {
    SortedMap<String, Attribute> entries = both.first().toMap();
    for (Map.Entry<String, Attribute> entry : both.second().toMap().entrySet()) {
      Attribute earlier = entries.put(entry.getKey(), entry.getValue());
      if (earlier != null && !earlier.equals(entry.getValue())) {
        throw in.source.error(
            offset, "the attribute " + Source.quote(entry.getKey()) + " is given twice");
      }
    }
    return Attributes.of(entries);
  }

  /** Reads the name of a block's argument, which is an {@code index} unless it is given a type. */
  Argument parameter() {
    Location position = in.position();
    int offset = in.offset();
    in.moveTo(in.nameEnd('%', "the name of an argument"));
    return new Argument(offset, position, Types.INDEX, null);
  }
}
