package dev.settle.passes;

import dev.settle.graph.Block;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A program as text that has its whole structure, and none of its names, locations or spelling. */
public final class Outline {
  private static final Pattern FLOAT = Pattern.compile("\\d+\\.\\d+(e[-+]\\d+)?(?=[,>\\]])");

  private final Map<Object, Integer> numbers = new HashMap<>();
  private final StringBuilder text = new StringBuilder();

  private Outline() {}

  /** Returns a text that two graphs share exactly when they are the same program. */
  public static String of(OpGraph graph) {
    Outline outline = new Outline();
    outline.add(graph.module(), "");
    return outline.text.toString();
  }

  private void add(Op op, String indent) {
    text.append(indent).append(defined(op.results())).append(" = ").append(op.name());
    text.append(numbered(op.operands())).append(numbered(op.successors()));
    text.append(withPlainFloats(op.attributes().toString())).append('\n');
    for (Region region : op.regions()) {
      text.append(indent).append("region\n");
      for (Block block : region.blocks()) {
        text.append(indent).append(numbered(List.of(block)));
        text.append(defined(block.arguments())).append('\n');
        block.forEach(inner -> add(inner, indent + "  "));
      }
    }
  }

  /** A dense constant keeps its floats as they were written. */
  private static String withPlainFloats(String attributes) {
    return FLOAT
        .matcher(attributes)
        .replaceAll(number -> Double.valueOf(number.group()).toString());
  }

  private String defined(List<Value> values) {
    return numbered(values) + ":" + Builder.typesOf(values);
  }

  private List<Integer> numbered(List<?> things) {
    things.forEach(thing -> numbers.putIfAbsent(thing, numbers.size()));
    return things.stream().map(numbers::get).toList();
  }
}
