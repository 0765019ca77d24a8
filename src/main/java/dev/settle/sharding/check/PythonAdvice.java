package dev.settle.sharding.check;

import static java.util.stream.Collectors.joining;

import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.io.ByteSizes;
import dev.settle.io.Plurals;
import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.placer.Diagnostics;
import dev.settle.placer.check.Sarif.Place;
import dev.settle.sharding.check.Cure.Edit;
import dev.settle.sharding.check.Cure.Kind;
import dev.settle.sharding.check.faults.Change;
import dev.settle.sharding.check.faults.SourcePositions;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import dev.settle.sharding.source.ValueNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns changes into Python that can be pasted, and into sentences on where to paste it. */
final class PythonAdvice {
  private static final int EDITS_SHOWN = 4;

  private PythonAdvice() {}

  static Edit editOf(Program program, Change change) {
    int value = change.value();
    Row row = program.row(value);
    SourcePositions places = SourcePositions.of(program, value);
    Place place = new Place(places.text(), places.python());
    Optional<String> name = ValueNames.pythonName(row);
    if (change instanceof Change.MapShards map) {
      Sharding result = map.shardings().get(map.op().operandCount());
      return new Edit(Kind.SHARD_MAP, ValueNames.of(row), name, place, result, shardMap(map));
    }
    Sharding sharding = ((Change.Annotate) change).sharding();
    Kind kind = kindAt(program, value);
    String named = "NamedSharding(mesh, " + spec(sharding) + ")";
    String python =
        kind == Kind.NEW_CONSTRAINT ? "jax.lax.with_sharding_constraint(x, " + named + ")" : named;
    return new Edit(kind, ValueNames.of(row), name, place, sharding, python);
  }

  private static Kind kindAt(Program program, int value) {
    Optional<OpInstance> definer = program.definer(value);
    if (definer.isEmpty()) {
      return Kind.ARGUMENT;
    }
    if (definer.get().kind() == OpInstance.Kind.RESULT) {
      return Kind.RESULT;
    }
    ShardingRole role = ShardingRules.role(definer.get().op());
    boolean states = role == ShardingRole.CONSTRAINT || role == ShardingRole.RESHARD;
    return states ? Kind.CONSTRAINT : Kind.NEW_CONSTRAINT;
  }

  private static String shardMap(Change.MapShards map) {
    List<String> specs = map.shardings().stream().map(PythonAdvice::spec).toList();
    List<String> operands = specs.subList(0, map.op().operandCount());
    List<String> results = specs.subList(operands.size(), specs.size());
    return "jax.shard_map(f, mesh=mesh, in_specs=%s, out_specs=%s, check_vma=False)"
        .formatted(oneOrTuple(operands), oneOrTuple(results));
  }

  /** Returns a {@code PartitionSpec}, such as {@code P(('data', 'fsdp'), None)}. */
  static String spec(Sharding sharding) {
    List<String> dimensions = new ArrayList<>();
    for (Axes axes : sharding.axes()) {
      List<String> names = axes.list().stream().map(axis -> quoted(axis.name())).toList();
      dimensions.add(names.isEmpty() ? "None" : oneOrTuple(names));
    }
    return "P(" + String.join(", ", dimensions) + ")";
  }

  private static String quoted(String name) {
    String escaped = name.replace("\\", "\\\\").replace("'", "\\'");
    return "'" + escaped.replace("\n", "\\n").replace("\r", "\\r") + "'";
  }

  private static String oneOrTuple(List<String> items) {
    return items.size() == 1 ? items.get(0) : "(" + String.join(", ", items) + ")";
  }

  /** Says what a cure changes, and what its trial showed. */
  static String of(Cure cure) {
    return "%s Tried: that %s. On each device, traffic %s and the peak %s."
        .formatted(
            of(cure.changes()),
            cure.ends() ? "ends it" : "lessens it, but does not end it",
            of(cure.traffic()),
            of(cure.peak()));
  }

  private static String of(Cure.Effect effect) {
    String before = ByteSizes.describe(effect.before());
    String after = ByteSizes.describe(effect.after());
    return before.equals(after) ? "stays at " + before : "goes from " + before + " to " + after;
  }

  /** Says where each change goes. Those that paste the same Python share a sentence. */
  static String of(List<Edit> edits) {
    Map<List<Object>, List<Edit>> alike = new LinkedHashMap<>();
    for (Edit edit : edits) {
      alike
          .computeIfAbsent(List.of(edit.kind(), edit.python()), key -> new ArrayList<>())
          .add(edit);
    }
    String shown =
        alike.values().stream()
            .limit(EDITS_SHOWN)
            .map(PythonAdvice::sentence)
            .collect(joining(" "));
    long hidden = alike.values().stream().skip(EDITS_SHOWN).mapToLong(List::size).sum();
    return hidden == 0
        ? shown
        : shown + " The JSON lists " + Plurals.count(hidden, "more change") + ".";
  }

  private static String sentence(List<Edit> alike) {
    Edit first = alike.get(0);
    Map<Object, String> targets = new LinkedHashMap<>();
    for (Edit edit : alike) {
      Optional<String> line = edit.place().source().map(SourcePositions::line);
      targets.putIfAbsent(edit.name().or(() -> line).orElse(edit.value()), target(edit));
    }
    String where = Diagnostics.abridged(List.copyOf(targets.values()));
    String template =
        switch (first.kind()) {
          case ARGUMENT -> "In in_shardings or device_put, give %s the sharding `%s`.";
          case RESULT -> "In out_shardings, give %s the sharding `%s`.";
          case CONSTRAINT -> "Change the sharding of the constraint %s to `%s`.";
          case NEW_CONSTRAINT -> "Where x is %s, use `%s` in its place.";
          case SHARD_MAP ->
              "Where f computes %s, call `%s` in its place, if f can work on each shard alone.";
        };
    return template.formatted(where, first.python());
  }

  private static String target(Edit edit) {
    if (edit.kind() == Kind.ARGUMENT || edit.kind() == Kind.RESULT) {
      return edit.name().orElse(edit.value());
    }
    return edit.value() + new SourcePositions(edit.place().position(), edit.place().source());
  }
}
