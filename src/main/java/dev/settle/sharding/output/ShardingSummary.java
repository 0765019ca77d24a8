package dev.settle.sharding.output;

import static dev.settle.io.ByteSizes.describe;
import static dev.settle.io.Plurals.count;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.joining;

import dev.settle.io.Escapes;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.placer.Diagnostics;
import dev.settle.sharding.ShardingPrediction;
import dev.settle.sharding.Traffic;
import dev.settle.sharding.cost.Collective;
import dev.settle.sharding.memory.Sizes;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import dev.settle.sharding.source.Source;
import dev.settle.sharding.source.ValueNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.list.primitive.IntList;

/** Summarises a prediction for a person, in about one screen whatever the program's size. */
public final class ShardingSummary {
  private static final int VALUES_SHOWN = 10;
  private static final int COLLECTIVES_SHOWN = 8;

  private final ShardingPrediction prediction;
  private final Program program;
  private final Sizes sizes;
  private final List<String> lines = new ArrayList<>();

  private ShardingSummary(ShardingPrediction prediction) {
    this.prediction = prediction;
    this.program = prediction.program();
    this.sizes = new Sizes(prediction.shardings());
  }

  /** Returns the lines for the arguments and results, the memory and the largest collectives. */
  public static List<String> of(String file, ShardingPrediction prediction) {
    ShardingSummary summary = new ShardingSummary(prediction);
    summary.lines.add(
        Escapes.terminal(file + ": " + meshes(prediction) + "; " + summary.coverage()));
    summary.signature("Arguments", summary.program.arguments(), prediction.argumentBytes());
    summary.signature("Results", summary.program.results(), prediction.outputBytes());
    summary.heading("Peak memory: about " + describe(prediction.peakBytes()) + " on each device");
    summary.collectives();
    return summary.lines;
  }

  /** Returns a warning if JAX would refuse the shardings of some arguments or results. */
  public static Optional<String> warning(ShardingPrediction prediction) {
    List<String> names = prediction.indivisible().stream().map(ValueNames::described).toList();
    if (names.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        Escapes.terminal(
            "warning: the axes do not divide the shape of "
                + Diagnostics.abridged(names)
                + ". JAX would refuse that. This prediction drops the axes that do not divide."));
  }

  private static String meshes(ShardingPrediction prediction) {
    return prediction.program().meshes().stream()
        .filter(mesh -> !mesh.axes().isEmpty())
        .map((Mesh mesh) -> count(mesh.devices(), "device") + " as " + mesh)
        .collect(joining(" and "));
  }

  private String coverage() {
    int tensors = 0;
    int sharded = 0;
    for (Row row : program.rows()) {
      if (row.values().anySatisfy(value -> prediction.shardings().of(value).rank() > 0)) {
        tensors++;
        sharded +=
            row.values().anySatisfy(value -> !prediction.shardings().of(value).isReplicated())
                ? 1
                : 0;
      }
    }
    return sharded + " of " + count(tensors, "non-scalar value") + " sharded";
  }

  private void signature(String title, IntList values, long bytes) {
    heading(title + ": " + describe(bytes) + " on each device");
    List<Integer> all = new ArrayList<>();
    values.forEach(all::add);
    TextTable table = new TextTable("<<<<>");
    for (int value : TextTable.largest(all, sizes::local, VALUES_SHOWN)) {
      Row row = program.row(value);
      table.add(
          row.name(),
          ValueNames.pythonName(row).orElse(""),
          program.type(value).toString().replaceFirst("^tensor<(.*)>$", "$1"),
          prediction.shardings().text(row),
          describe(sizes.local(value)));
    }
    lines.addAll(table.lines());
    more(all.size() - VALUES_SHOWN, "more, none larger");
  }

  /** The layers of a model repeat their collectives, so those of one source line share a row. */
  private void collectives() {
    List<Collective> all = prediction.collectives();
    if (all.isEmpty()) {
      heading("Collectives: none");
      return;
    }
    Traffic total = Traffic.of(all);
    heading("Collectives: " + all.size() + ", with results of " + bytes(total) + " on each device");
    Map<List<Object>, List<Collective>> alike = new LinkedHashMap<>();
    for (Collective one : all) {
      List<Object> key =
          List.of(one.kind(), one.axes(), one.bytes(), one.op().op().name(), pythonLine(one));
      alike.computeIfAbsent(key, unused -> new ArrayList<>()).add(one);
    }
    List<List<Collective>> groups = new ArrayList<>(alike.values());
    groups.sort(comparingLong((List<Collective> group) -> Traffic.of(group).bytes()).reversed());
    TextTable table = new TextTable("><<><<");
    int shown = 0;
    for (List<Collective> group : groups.subList(0, Math.min(groups.size(), COLLECTIVES_SHOWN))) {
      Collective first = group.get(0);
      Traffic traffic = Traffic.of(group);
      table.add(
          traffic.runs() + (traffic.isComplete() ? "" : "+") + " x",
          first.kind().toString(),
          first.axesText(),
          describe(first.bytes()),
          cause(first) + (group.size() > 1 ? " and " + (group.size() - 1) + " more" : ""),
          ValueNames.source(first.op()).line().orElse(""));
      shown += group.size();
    }
    lines.addAll(table.lines());
    more(all.size() - shown, "more");
    if (!total.isComplete()) {
      lines.add("  A + marks a loop whose trips are not known. It counts once.");
    }
  }

  /** Without locations each op has a line of its own, which would keep equal collectives apart. */
  private static String pythonLine(Collective collective) {
    return Source.of(collective.op().op()).line().filter(line -> line.contains(".py:")).orElse("");
  }

  private String cause(Collective collective) {
    String value = ValueNames.described(program, collective.value());
    String op = ValueNames.of(collective.op());
    return value + (collective.operand().isPresent() ? " for " : " of ") + op;
  }

  private static String bytes(Traffic traffic) {
    return (traffic.isComplete() ? "" : "at least ") + describe(traffic.bytes());
  }

  private void heading(String text) {
    lines.add("");
    lines.add(text);
  }

  private void more(int hidden, String what) {
    if (hidden > 0) {
      lines.add("  and " + hidden + " " + what);
    }
  }
}
