package dev.settle.graph.dialect.stablehlo.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.graph.shape.ShapeFlow;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.Sizes;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The body of an {@code sdy.manual_computation} sees each axis cut by its manual mesh axes. */
final class ManualShards implements ShapeFlow.Parts {
  /** One tensor's sharding: the mesh or its name, and then the list of dimensions. */
  private static final Pattern SHARDING =
      Pattern.compile("<\\s*(?:@\"?([^,\"]+)\"?|mesh<([^>]*)>)\\s*,\\s*\\[([^]]*)]");

  private static final Pattern DIMENSION = Pattern.compile("\\{([^}]*)}");
  private static final Pattern AXIS = Pattern.compile("\"[^\"]*\"");

  @Override
  public PartialShape cuts(Value target) {
    Op op = target.owner();
    String side = target instanceof Value.Argument ? "in_shardings" : "out_shardings";
    return SHARDING
        .matcher(text(op, side))
        .results()
        .skip(target.index())
        .findFirst()
        .map(sharding -> cuts(op, sharding))
        .orElse(PartialShape.UNRANKED);
  }

  private static PartialShape cuts(Op op, MatchResult sharding) {
    String mesh = sharding.group(1) == null ? sharding.group(2) : mesh(op, sharding.group(1));
    String manual = text(op, "manual_axes");
    return PartialShape.of(
        DIMENSION
            .matcher(sharding.group(3))
            .results()
            .mapToLong(dimension -> parts(dimension.group(1), manual, mesh))
            .toArray());
  }

  private static long parts(String axes, String manual, String mesh) {
    return AXIS.matcher(axes)
        .results()
        .map(MatchResult::group)
        .filter(manual::contains)
        .mapToLong(axis -> size(axis, mesh))
        .reduce(1, Sizes::multiply);
  }

  private static long size(String axis, String mesh) {
    Matcher size = Pattern.compile(Pattern.quote(axis) + "\\s*=\\s*(\\d{1,18})").matcher(mesh);
    return size.find() ? Long.parseLong(size.group(1)) : UNKNOWN;
  }

  private static String mesh(Op user, String name) {
    Op inModule = user;
    while (inModule.parent().filter(parent -> !parent.has(Trait.SYMBOL_TABLE)).isPresent()) {
      inModule = inModule.parent().get();
    }
    for (Op op : inModule.block()) {
      if (op.is("sdy.mesh") && op.attributes().text("sym_name").orElse("").equals(name)) {
        return text(op, "mesh");
      }
    }
    return "";
  }

  private static String text(Op op, String attribute) {
    return op.attributes().get(attribute).map(Object::toString).orElse("");
  }
}
