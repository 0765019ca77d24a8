package dev.settle.graph.dialect.stablehlo.mesh;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Func;
import dev.settle.graph.InputException;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.syntax.TextPositions;
import dev.settle.graph.sharding.Annotations;
import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.lattice.sharding.ShardingParser;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the sdy dialect's attributes. Each distinct text is parsed once. */
public final class SdyAnnotations implements Annotations {
  static final String MESH = "sdy.mesh";
  static final String MANUAL = "sdy.manual_computation";
  private static final String IN_SHARDINGS = "in_shardings";
  private static final String PER_VALUE = "#sdy.sharding_per_value";

  /** Where the dialect's own ops keep the shardings of their results. */
  private static final List<String> OWN_RESULTS =
      List.of("sharding", "out_sharding", "out_shardings");

  private final OpGraph graph;
  private final MeshTable meshes = new MeshTable();
  private final Map<String, List<Sharding>> parsed = new HashMap<>();
  private final Map<Op, List<String>> manualAxes = new HashMap<>();

  /** Reads and checks all annotations, and throws {@link InputException} at the first bad one. */
  public SdyAnnotations(OpGraph graph) {
    this.graph = graph;
    List<Op> ops = graph.ops();
    for (Op op : ops) {
      if (op.is(MESH)) {
        String name = op.attributes().text(Func.SYMBOL_NAME).orElse("");
        String text = op.attributes().get("mesh").map(Attribute::toString).orElse("");
        check(op, "mesh @" + name, () -> meshes.define(ShardingParser.parseMesh(name, text)));
      }
    }
    for (Op op : ops) {
      if (op.has(Trait.FUNCTION)) {
        checkSignature(new Func(op));
      } else if (!op.attributes().isEmpty() && (isOwn(op) || op.attributes().has(ATTRIBUTE))) {
        checkOp(op);
      }
    }
  }

  @Override
  public List<Mesh> meshes() {
    return meshes.all();
  }

  @Override
  public Optional<Sharding> argument(Func function, int index) {
    return only(function.argumentAttributes(index));
  }

  @Override
  public Optional<Sharding> functionResult(Func function, int index) {
    return only(function.resultAttributes(index));
  }

  @Override
  public Optional<Sharding> result(Op op, int index) {
    Attribute written = ofResults(op).orElse(null);
    return written == null
        ? Optional.empty()
        : Optional.of(read(written, op.resultCount()).get(index));
  }

  @Override
  public Optional<Sharding> operand(Op op, int index) {
    return ofOperands(op).map(attribute -> read(attribute).get(index));
  }

  @Override
  public List<String> manualAxes(Op op) {
    return manualAxes.getOrDefault(op, List.of());
  }

  @Override
  public Sharding parse(String text, Type type) {
    Sharding sharding = ShardingParser.parseAny(text, meshes, meshes::usual);
    ShardingChecks.requireFit(sharding, type);
    return withoutUnitAxes(sharding);
  }

  @Override
  public OpGraph withAxisSizes(Map<String, Integer> sizes) {
    return MeshResizer.resize(graph, meshes(), sizes);
  }

  /** Returns the mesh of a manual computation. */
  Mesh meshOf(Op op) {
    return Stream.concat(ofOperands(op).stream(), ofResults(op).stream())
        .flatMap(attribute -> read(attribute).stream())
        .map(Sharding::mesh)
        .filter(mesh -> !mesh.isEmpty())
        .findFirst()
        .orElse(Mesh.EMPTY);
  }

  /** Returns the manual axes of a manual computation, with those of size 1. */
  static List<String> writtenManualAxes(Op op) {
    return op.attributes()
        .get("manual_axes")
        .map(attribute -> ShardingParser.parseManualAxes(attribute.toString()))
        .orElse(List.of());
  }

  /** Returns where an op stands in the text, which is where its attributes are. */
  static Location placeOf(Op op) {
    return TextPositions.of(op.graph()).get(op).map(Location.class::cast).orElse(op.location());
  }

  private Optional<Sharding> only(Attributes attributes) {
    return attributes.get(ATTRIBUTE).map(attribute -> read(attribute, 1).get(0));
  }

  private static Optional<Attribute> ofResults(Op op) {
    if (isOwn(op)) {
      for (String name : OWN_RESULTS) {
        if (op.attributes().has(name)) {
          return op.attributes().get(name);
        }
      }
    }
    return op.attributes().get(ATTRIBUTE);
  }

  private static Optional<Attribute> ofOperands(Op op) {
    return isOwn(op) ? op.attributes().get(IN_SHARDINGS) : Optional.empty();
  }

  private static boolean isOwn(Op op) {
    return op.name().startsWith("sdy.");
  }

  private List<Sharding> read(Attribute attribute) {
    return parsed.computeIfAbsent(attribute.toString(), this::parseAll);
  }

  private List<Sharding> read(Attribute attribute, int count) {
    List<Sharding> all = read(attribute);
    // A callback names the device that it runs on once, however many results it has.
    if (all.size() == 1
        && all.get(0).rank() == 0
        && (count == 0 || all.get(0).mesh().isSingleDevice())) {
      return Collections.nCopies(count, all.get(0));
    }
    if (all.size() != count) {
      throw new IllegalArgumentException(
          "the number of shardings is %d, but of values %d".formatted(all.size(), count));
    }
    return all;
  }

  private List<Sharding> parseAll(String text) {
    List<Sharding> all =
        text.startsWith(PER_VALUE)
            ? ShardingParser.parsePerValue(text, meshes)
            : List.of(ShardingParser.parse(text, meshes));
    return all.stream().map(SdyAnnotations::withoutUnitAxes).toList();
  }

  private void checkSignature(Func function) {
    Type.Signature signature = function.type();
    for (int i = 0; i < signature.inputs().size(); i++) {
      checkEntry(
          function, "argument " + i, function.argumentAttributes(i), signature.inputs().get(i));
    }
    for (int i = 0; i < signature.results().size(); i++) {
      checkEntry(function, "result " + i, function.resultAttributes(i), signature.results().get(i));
    }
  }

  private void checkEntry(Func function, String entry, Attributes attributes, Type type) {
    check(
        function.op(),
        "sharding of " + entry + " of " + function,
        () -> only(attributes).ifPresent(sharding -> ShardingChecks.requireFit(sharding, type)));
  }

  private void checkOp(Op op) {
    ofResults(op).ifPresent(a -> check(op, "sharding of " + op.name(), () -> fit(a, op.results())));
    ofOperands(op)
        .ifPresent(a -> check(op, "in-sharding of " + op.name(), () -> fit(a, op.operands())));
    if (op.is(MANUAL)) {
      check(op, "sharding of " + MANUAL, () -> readManual(op));
    }
  }

  private void fit(Attribute attribute, List<Value> values) {
    List<Sharding> all = read(attribute, values.size());
    for (int i = 0; i < values.size(); i++) {
      ShardingChecks.requireFit(all.get(i), values.get(i).type());
    }
  }

  private void readManual(Op op) {
    List<String> names = writtenManualAxes(op);
    List<Sharding> in = ofOperands(op).map(this::read).orElse(List.of());
    List<Sharding> out = ofResults(op).map(this::read).orElse(List.of());
    checkBorder(in, names, op.operands(), op.regionArguments());
    for (Op exit : op.regions().isEmpty() ? List.<Op>of() : op.region(0).exits()) {
      checkBorder(out, names, op.results(), exit.operands());
    }
    Mesh used = meshOf(op);
    manualAxes.put(
        op, names.stream().filter(name -> used.axis(name).map(Axis::size).orElse(0) != 1).toList());
  }

  private static void checkBorder(
      List<Sharding> shardings, List<String> manual, List<Value> outside, List<Value> inside) {
    if (shardings.size() != outside.size() || inside.size() != outside.size()) {
      throw new IllegalArgumentException("each value that enters or leaves the body needs one");
    }
    for (int i = 0; i < outside.size(); i++) {
      ShardingChecks.requireLocalType(
          shardings.get(i), manual, outside.get(i).type(), inside.get(i).type());
    }
  }

  private static Sharding withoutUnitAxes(Sharding sharding) {
    return new Sharding(
        sharding.mesh(),
        sharding.dimensions().stream()
            .map(dimension -> dimension.withAxes(Axes.of(withoutUnitAxes(dimension.axes().list()))))
            .toList(),
        withoutUnitAxes(sharding.replicated()),
        withoutUnitAxes(sharding.unreduced()));
  }

  private static List<Axis> withoutUnitAxes(List<Axis> axes) {
    return axes.stream().filter(axis -> axis.size() > 1).toList();
  }

  private static void check(Op op, String subject, Runnable check) {
    try {
      check.run();
    } catch (IllegalArgumentException e) {
      throw new InputException(placeOf(op), "invalid " + subject + ": " + e.getMessage(), e);
    }
  }
}
