package dev.settle.lattice.sharding;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/**
 * Reads meshes and shardings, in the sdy dialect's notation and in the short one.
 *
 * <p>Each method throws an {@link IllegalArgumentException} that names the cause if the text is
 * malformed, names an unknown axis or uses a part of an axis twice.
 */
public final class ShardingParser {
  /** Finds the meshes that shardings refer to. */
  public interface Meshes {
    /** Returns the mesh of that name, or throws {@link IllegalArgumentException}. */
    Mesh named(String name);

    /** Returns the mesh to use for one that is written inline. */
    default Mesh inline(Mesh mesh) {
      return mesh;
    }
  }

  private final Cursor in;
  private final Meshes meshes;

  private ShardingParser(String text, Meshes meshes) {
    this.in = new Cursor(text);
    this.meshes = meshes;
  }

  /** Reads {@code <["x"=4], device_ids=[...]>}, with or without {@code #sdy.mesh} before it. */
  public static Mesh parseMesh(String name, String text) {
    ShardingParser parser = new ShardingParser(text, unused -> Mesh.EMPTY);
    parser.in.accept("#sdy.mesh");
    return parser.whole(parser.mesh(name));
  }

  /** Reads <code>&lt;@mesh, [{"x"}]&gt;</code>, with or without {@code #sdy.sharding} before it. */
  public static Sharding parse(String text, Meshes meshes) {
    ShardingParser parser = new ShardingParser(text, meshes);
    parser.in.accept("#sdy.sharding");
    return parser.whole(parser.sharding());
  }

  /** Reads {@code #sdy.sharding_per_value<[...]>}, which has a sharding for each of some values. */
  public static List<Sharding> parsePerValue(String text, Meshes meshes) {
    ShardingParser parser = new ShardingParser(text, meshes);
    parser.in.expect("#sdy.sharding_per_value");
    parser.in.expect("<");
    List<Sharding> all = parser.list("[", "]", parser::sharding);
    parser.in.expect(">");
    return parser.whole(all);
  }

  /** Reads <code>#sdy&lt;manual_axes{"x", "y"}&gt;</code> as the names of the axes. */
  public static List<String> parseManualAxes(String text) {
    ShardingParser parser = new ShardingParser(text, unused -> Mesh.EMPTY);
    List.of("#sdy", "<", "manual_axes").forEach(parser.in::expect);
    List<String> names = parser.list("{", "}", () -> parser.in.name("an axis"));
    parser.in.expect(">");
    return parser.whole(names);
  }

  /**
   * Reads a sharding as a person types it. That is either notation, or just the sdy dialect's list
   * of dimensions, such as <code>[{"x", ?}, {}]</code>. In the short notation a dimension is
   * closed, unless it ends with {@code ?}, as in {@code [x*?,?]}.
   *
   * @param usual gives the mesh if the text names none
   */
  public static Sharding parseAny(String text, Meshes meshes, Supplier<Mesh> usual) {
    ShardingParser parser = new ShardingParser(text, meshes);
    if (parser.in.sees("#") || parser.in.sees("<")) {
      return parse(text, meshes);
    }
    int at = text.indexOf('@', text.lastIndexOf(']') + 1);
    if (at < 0) {
      return parser.whole(parser.onMesh(usual.get()));
    }
    Mesh mesh = meshes.named(text.substring(at + 1).strip());
    return parseAny(text.substring(0, at), meshes, () -> mesh);
  }

  private <T> T whole(T result) {
    in.expectEnd();
    return result;
  }

  private Mesh mesh(String name) {
    in.expect("<");
    List<Axis> axes = list("[", "]", this::meshAxis);
    List<Integer> ids = List.of();
    if (in.accept(",")) {
      in.expect("device_ids");
      in.expect("=");
      ids = list("[", "]", () -> in.number("a device id"));
    }
    in.expect(">");
    return new Mesh(name, axes, ids);
  }

  private Axis meshAxis() {
    String name = in.name("an axis");
    in.expect("=");
    return Axis.of(name, in.number("the size of the axis"));
  }

  private Sharding sharding() {
    in.expect("<");
    Mesh mesh;
    if (in.accept("mesh")) {
      mesh = meshes.inline(mesh(""));
    } else {
      in.expect("@");
      mesh = meshes.named(in.name("a mesh"));
    }
    in.expect(",");
    Sharding sharding = onMesh(mesh);
    in.expect(">");
    return sharding;
  }

  private Sharding onMesh(Mesh mesh) {
    List<DimensionSharding> dimensions = list("[", "]", () -> dimension(mesh));
    List<Axis> replicated = new ArrayList<>();
    List<Axis> unreduced = new ArrayList<>();
    if (in.accept("+")) {
      do {
        unreduced.add(axis(mesh));
      } while (in.accept("*"));
    }
    while (in.accept(",")) {
      boolean partial = in.accept("unreduced");
      if (!partial && !in.accept("replicated")) {
        throw in.expected("'replicated' or 'unreduced'");
      }
      in.expect("=");
      (partial ? unreduced : replicated).addAll(list("{", "}", () -> axis(mesh)));
    }
    List<Axis> all = new ArrayList<>();
    dimensions.forEach(dimension -> all.addAll(dimension.axes().list()));
    all.addAll(replicated);
    all.addAll(unreduced);
    requireDisjoint(all);
    return new Sharding(mesh, dimensions, sorted(replicated, mesh), sorted(unreduced, mesh));
  }

  private DimensionSharding dimension(Mesh mesh) {
    boolean braces = in.accept("{");
    List<Axis> axes = new ArrayList<>();
    boolean open = false;
    boolean empty = braces ? in.sees("}") : in.accept("-");
    if (!empty) {
      do {
        open = in.accept("?");
        if (!open) {
          axes.add(axis(mesh));
        }
      } while (!open && in.accept(braces ? "," : "*"));
    }
    int priority = 0;
    if (braces) {
      in.expect("}");
      priority = in.accept("p") ? in.number("a priority") : 0;
    }
    return new DimensionSharding(Axes.of(axes), open, priority);
  }

  private Axis axis(Mesh mesh) {
    String name = in.name("an axis");
    Axis whole = mesh.axis(name).orElseThrow(() -> unknownAxis(name, mesh));
    if (!in.accept(":")) {
      return whole;
    }
    in.expect("(");
    int preSize = in.number("the sub-axis's pre-size");
    in.expect(")");
    Axis part = new Axis(name, preSize, in.number("the sub-axis's size"), whole.size());
    if (part.size() == 1) {
      throw new IllegalArgumentException("a sub-axis of " + whole.toSdy() + " has size 1");
    }
    return part;
  }

  private static IllegalArgumentException unknownAxis(String name, Mesh mesh) {
    String has = mesh.axes().isEmpty() ? "It has no axes" : "Its axes are " + mesh;
    return new IllegalArgumentException("the mesh has no axis " + Axis.quote(name) + ". " + has);
  }

  private <T> List<T> list(String open, String close, Supplier<T> element) {
    in.expect(open);
    List<T> elements = new ArrayList<>();
    if (!in.accept(close)) {
      do {
        elements.add(element.get());
      } while (in.accept(","));
      if (!in.accept(close)) {
        throw in.expected("',' or '" + close + "'");
      }
    }
    return elements;
  }

  private static void requireDisjoint(List<Axis> axes) {
    for (int i = 0; i < axes.size(); i++) {
      Axis axis = axes.get(i);
      for (Axis earlier : axes.subList(0, i)) {
        if (earlier.equals(axis)) {
          throw new IllegalArgumentException("axis " + axis.toSdy() + " is used twice");
        }
        if (earlier.conflictsWith(axis)) {
          throw new IllegalArgumentException(earlier.toSdy() + " overlaps " + axis.toSdy());
        }
      }
    }
  }

  /** Puts a set of axes in the mesh's order, so that equal sets are equal lists. */
  private static List<Axis> sorted(List<Axis> axes, Mesh mesh) {
    axes.sort(
        Comparator.comparingInt((Axis a) -> mesh.indexOf(a.name()))
            .thenComparingInt(Axis::preSize));
    return Axes.of(axes).list();
  }
}
