package dev.settle.sharding.source;

import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.syntax.TextPositions;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.sharding.program.CallPath;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import java.util.Optional;

/** Names and locates the values and ops of a prepared program, for messages. */
public final class ValueNames {
  static final String RESULT_PREFIX = "return#";

  private ValueNames() {}

  /** Returns a name that {@link ValueLookup} finds again: {@code %5} or {@code main/2:relu:%0}. */
  public static String of(Row row) {
    return row.path().caller().isEmpty() ? row.name() : row.path() + ":" + row.name();
  }

  /** Returns a row's name, and JAX's after it if there is one: {@code %arg0 (params['w'])}. */
  public static String described(Row row) {
    return of(row) + pythonName(row).map(name -> " (" + name + ")").orElse("");
  }

  /** As {@link #described(Row)}, for a numbered value. */
  public static String described(Program program, int value) {
    return described(program.row(value));
  }

  /** Returns what JAX calls an argument or a result of the entry function. */
  public static Optional<String> pythonName(Row row) {
    boolean inSignature = row.source().map(ValueNames::isFunctionArgument).orElse(true);
    return inSignature && row.path().caller().isEmpty() ? source(row).name() : Optional.empty();
  }

  /** Returns an op's name, with the target of a custom call. */
  public static String of(OpInstance op) {
    return op.op().name() + ShardingRules.customCallTarget(op.op()).map(t -> " @" + t).orElse("");
  }

  /** Returns where a row comes from: its Python line, its call's, or its line in the MLIR text. */
  public static Source source(Row row) {
    if (row.source().isPresent()) {
      Value value = row.source().get();
      Source inText = new Source(TextPositions.of(value.graph()).get(value), Optional.empty());
      return within(Source.of(value), row.path()).orAt(inText);
    }
    int index = Integer.parseInt(row.name().substring(RESULT_PREFIX.length()));
    return Source.ofResult(row.path().function(), index);
  }

  /**
   * Returns where an op comes from. That is its Python line, its call's, or its line in the MLIR
   * text.
   */
  public static Source source(OpInstance op) {
    Source inText = new Source(TextPositions.of(op.op().graph()).get(op.op()), Optional.empty());
    return within(Source.of(op.op()), op.path()).orAt(inText);
  }

  private static Source within(Source own, CallPath path) {
    Source source = own;
    CallPath callee = path;
    while (source.position().isEmpty() && callee.call().isPresent()) {
      Op call = callee.call().get();
      source = source.orAt(Source.of(call));
      callee = callee.caller().orElseThrow();
    }
    return source;
  }

  private static boolean isFunctionArgument(Value value) {
    return value instanceof Value.Argument argument && argument.function().isPresent();
  }
}
