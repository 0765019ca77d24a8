package dev.settle.report.sharding;

import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.report.drawing.Drawing;
import dev.settle.report.drawing.Drawing.Place;
import dev.settle.report.sharding.ShardingTables.ValueRow;
import dev.settle.sharding.memory.Sizes;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import dev.settle.sharding.propagation.Shardings;
import dev.settle.sharding.source.ValueNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The shardings of a program's values, in a drawing's terms. */
final class ShardingValues {
  /** Boxes are coloured by their whole sharding, or only by the axes in it. */
  static final List<String> VIEWS = List.of("sharding", "axes");

  // palette.js makes these three grey.
  private static final String REPLICATED = "replicated";
  private static final String SCALAR = "scalar";
  private static final String NO_VALUE = "no value";

  private final Shardings shardings;
  private final Program program;
  private final Sizes sizes;
  private final Map<Value, List<Row>> rows = new HashMap<>();
  private final List<Row> entryResults = new ArrayList<>();
  private final Map<Type, String> typeTexts = new HashMap<>();
  private final Map<Sharding, String> axesTexts = new HashMap<>();

  ShardingValues(Shardings shardings) {
    this.shardings = shardings;
    this.program = shardings.program();
    this.sizes = new Sizes(shardings);
    for (Row row : program.rows()) {
      row.source()
          .map(value -> rows.computeIfAbsent(value, unused -> new ArrayList<>(1)))
          .orElse(entryResults)
          .add(row);
    }
  }

  /** Returns a value's row in each call of its function. */
  List<Row> rowsOf(Value value) {
    return rows.getOrDefault(value, List.of());
  }

  List<Row> entryResults() {
    return entryResults;
  }

  /** Returns the name that {@code shard} lists a value under. */
  String nameOf(Value value) {
    return rowsOf(value).stream().findFirst().map(Row::name).orElseGet(value::toString);
  }

  ValueRow describe(int box, Row row) {
    String type = typeTexts.computeIfAbsent(typeOf(row), Type::toString);
    Place place = placeOf(List.of(row), shardings::text);
    boolean hasOneSize = hasValue(row) && row.values().collect(sizes::local).toSet().size() == 1;
    OptionalLong bytes =
        hasOneSize ? OptionalLong.of(sizes.local(row.values().getFirst())) : OptionalLong.empty();
    String path = row.path().toString();
    String source = Drawing.Box.withoutFolder(ValueNames.source(row).line().orElse(""));
    return new ValueRow(box, row.name(), type, path, source, shardings.text(row), place, bytes);
  }

  /** Returns the place, in each of the {@link #VIEWS}, of a box with the given results. */
  List<Place> placesOf(List<Row> results) {
    return List.of(placeOf(results, shardings::text), placeOf(results, this::axesOf));
  }

  /** A scalar counts only if the box has nothing else, so that a loop's counter colours no loop. */
  private Place placeOf(List<Row> results, Function<Row, String> nameIfSplit) {
    Set<String> names = new TreeSet<>();
    String otherwise = NO_VALUE;
    for (Row row : results) {
      if (!hasValue(row)) {
        continue;
      }
      if (row.values().allSatisfy(value -> shardings.of(value).rank() == 0)) {
        otherwise = SCALAR;
      } else if (row.values().allSatisfy(value -> shardings.of(value).shards() == 1)) {
        names.add(REPLICATED);
      } else {
        names.add(nameIfSplit.apply(row));
      }
    }
    return new Place(names.isEmpty() ? List.of(otherwise) : List.copyOf(names));
  }

  private boolean hasValue(Row row) {
    return typeOf(row) instanceof Type.Tensor && row.values().anySatisfy(this::isLive);
  }

  boolean isLive(int value) {
    return program.definer(value).filter(shardings::isDead).isEmpty();
  }

  private Type typeOf(Row row) {
    return row.source().map(Value::type).orElseGet(() -> program.type(row.values().getFirst()));
  }

  /** A split constant has several values, whose copies may have different axes. */
  private String axesOf(Row row) {
    Set<String> texts = new TreeSet<>();
    row.values()
        .forEach(
            value ->
                texts.add(axesTexts.computeIfAbsent(shardings.of(value), ShardingValues::axesOf)));
    return String.join(" | ", texts);
  }

  private static String axesOf(Sharding sharding) {
    String axes =
        sharding.axes().stream()
            .flatMap(dimension -> dimension.list().stream())
            .map(Axis::toString)
            .sorted()
            .collect(Collectors.joining(", "));
    return axes.isEmpty() ? REPLICATED : "over " + axes;
  }
}
