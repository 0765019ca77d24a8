package dev.settle.properties.generators;

import dev.settle.graph.Builder;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Shrinkable;

/** A generator of valid op graphs. It is immutable. */
public final class Programs {
  private static final int MOST_STATEMENTS = 30;

  private static final Programs STANDARD =
      new Programs(
              List.of(
                  Builder.TENSOR, Builder.TENSOR, Types.I32, Types.I32, Sources.HANDLE, Types.I1),
              List.of(
                  TensorOps.OPS,
                  Arithmetic.OPS,
                  ControlFlow.OPS,
                  TensorOps.OPS,
                  TensorControlFlow.OPS))
          .withUnknownFlow();

  private final List<Type> types;

  /** Each group of ops is as likely as any other, however many it holds. */
  private final List<List<OpMaker>> groups;

  private Programs(List<Type> types, List<List<OpMaker>> groups) {
    this.types = types;
    this.groups = groups;
  }

  /**
   * Returns programs of every kind: those of {@link #arithmetic}, with TensorFlow's ops, devices,
   * variables, control flow and {@code Switch}/{@code Merge} frames, and {@link #withUnknownFlow}.
   */
  public static Programs standard() {
    return STANDARD;
  }

  /**
   * Returns programs on integers in {@code arith}, {@code cf}, {@code scf} and {@code func}, with
   * nested regions, irreducible loops, calls and recursion.
   */
  public static Programs arithmetic() {
    return new Programs(Arithmetic.TYPES, List.of(Arithmetic.OPS, Arithmetic.OPS, ControlFlow.OPS));
  }

  /** Returns programs of functions, branches and loops that pass around values of given types. */
  public static Programs controlFlow(Type first, Type... more) {
    return new Programs(ControlFlow.prepend(first, List.of(more)), List.of(ControlFlow.OPS));
  }

  /** Returns this generator with your ops, which then make up half of the statements. */
  public Programs with(OpMaker first, OpMaker... more) {
    List<List<OpMaker>> all =
        new ArrayList<>(
            Collections.nCopies(groups.size(), ControlFlow.prepend(first, List.of(more))));
    all.addAll(groups);
    return new Programs(types, all);
  }

  /**
   * Returns this generator with flow that nothing declares: unknown ops that have regions or
   * successors or name a function, unknown terminators, and indirect calls.
   */
  public Programs withUnknownFlow() {
    if (hasUnknownFlow()) {
      return this;
    }
    List<List<OpMaker>> all = new ArrayList<>(groups);
    all.add(UnknownOps.OPS);
    return new Programs(types, all);
  }

  boolean hasUnknownFlow() {
    return groups.contains(UnknownOps.OPS);
  }

  /** Returns the programs for a jqwik property. */
  public Arbitrary<Program> arbitrary() {
    return Arbitraries.fromGenerator(random -> draw(random, 0));
  }

  /** Returns programs that each come with a few edits, for {@link Program#history}. */
  public Arbitrary<Program> withEdits() {
    return Arbitraries.fromGenerator(random -> draw(random, 4));
  }

  private Shrinkable<Program> draw(Random random, int edits) {
    return ShrinkingProgram.record(
        this, Tape.recording(random, 5 + random.nextInt(MOST_STATEMENTS - 4)), edits);
  }

  List<Type> types() {
    return types;
  }

  void addAny(Scope scope) {
    scope.oneOf(scope.oneOf(groups)).addTo(scope);
  }
}
