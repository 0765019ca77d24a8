package dev.settle.properties.generators;

import dev.settle.graph.Builder;
import dev.settle.graph.Dialects;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Shrinkable;

/** A generator of valid op graphs. It is immutable. */
public final class Programs {
  private static final int PLAIN_EDITS = 10;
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
                  TensorControlFlow.OPS,
                  Guards.OPS))
          .withUnknownFlow();

  private final List<Type> types;

  /** Each group of ops is as likely as any other, however many it holds. */
  private final List<List<OpMaker>> groups;

  private final Optional<ProgramFiles> files;

  private Programs(List<Type> types, List<List<OpMaker>> groups) {
    this(types, groups, Optional.empty());
  }

  private Programs(List<Type> types, List<List<OpMaker>> groups, Optional<ProgramFiles> files) {
    this.files = files;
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
   * nested regions, irreducible loops, calls, recursion, and uses of a value under a test of it.
   */
  public static Programs arithmetic() {
    return new Programs(
        Arithmetic.TYPES, List.of(Arithmetic.OPS, Arithmetic.OPS, ControlFlow.OPS, Guards.OPS));
  }

  /** Returns programs of functions, branches and loops that pass around values of given types. */
  public static Programs controlFlow(Type first, Type... more) {
    return new Programs(ControlFlow.prepend(first, List.of(more)), List.of(ControlFlow.OPS));
  }

  /**
   * Returns programs that allocate, view, load, store, copy and free memrefs, and read and assign
   * TensorFlow's variables, among functions, branches and loops that pass them around.
   */
  public static Programs memory() {
    return new Programs(
        ControlFlow.prepend(Types.I32, MemoryOps.TYPES),
        List.of(MemoryOps.OPS, MemoryOps.OPS, ControlFlow.OPS));
  }

  /** Returns the programs of {@link #arithmetic}, in which some values come from a thread's id. */
  public static Programs threads() {
    return new Programs(
        Arithmetic.TYPES,
        List.of(
            Arithmetic.OPS,
            ControlFlow.OPS,
            ControlFlow.OPS,
            Guards.OPS,
            List.of(Arithmetic::threadId)));
  }

  /**
   * Returns your own programs: MLIR files, and the {@code .mlir} files under folders. Each part
   * between {@code // -----} lines is one program. Every law meets them all, and none is shrunk.
   *
   * @throws dev.settle.graph.InputException if a file cannot be read
   */
  public static Programs read(Path first, Path... more) {
    return read(Dialects.installed(), first, more);
  }

  /** Is {@link #read(Path, Path...)} for files that need dialects of your own. */
  public static Programs read(Dialects dialects, Path first, Path... more) {
    ProgramFiles files = new ProgramFiles(dialects, ControlFlow.prepend(first, List.of(more)));
    return new Programs(Arithmetic.TYPES, List.of(), Optional.of(files));
  }

  /** Returns how many tries it takes to meet each program that was {@link #read}, or else 0. */
  public int fixedCount() {
    return files.map(ProgramFiles::size).orElse(0);
  }

  private Programs withGroups(List<List<OpMaker>> all) {
    if (files.isPresent()) {
      throw new IllegalStateException("ops cannot be added to programs that were read from files");
    }
    return new Programs(types, all);
  }

  /** Returns this generator with your ops, which then make up half of the statements. */
  public Programs with(OpMaker first, OpMaker... more) {
    List<List<OpMaker>> all =
        new ArrayList<>(
            Collections.nCopies(groups.size(), ControlFlow.prepend(first, List.of(more))));
    all.addAll(groups);
    return withGroups(all);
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
    return withGroups(all);
  }

  boolean hasUnknownFlow() {
    return groups.contains(UnknownOps.OPS);
  }

  /** Returns the programs for a jqwik property. */
  public Arbitrary<Program> arbitrary() {
    return arbitrary(0);
  }

  /** Returns programs that each come with a few edits, for {@link Program#history}. */
  public Arbitrary<Program> withEdits() {
    return arbitrary(4);
  }

  /**
   * Returns a run of edits to a graph that add, erase, move and rewire plain ops, one or two at a
   * time. Few of them change its flow, so a solution can follow most without a new index.
   */
  public List<Program.Edit> plainEdits(OpGraph graph, long seed) {
    Draft draft = new Draft(this, graph);
    Random random = new Random(seed);
    List<Program.Edit> edits = new ArrayList<>();
    for (Tape tape : Tape.recording(random, PLAIN_EDITS).block(PLAIN_EDITS, PLAIN_EDITS)) {
      Editor editor = new Editor(draft, tape);
      Program.Edit one = editor::editPlainOps;
      edits.add(random.nextInt(4) > 0 ? one : () -> one.apply() + ", and " + one.apply());
    }
    return edits;
  }

  private Arbitrary<Program> arbitrary(int edits) {
    return files
        .map(own -> own.inTurn(this, edits))
        .orElseGet(() -> Arbitraries.fromGenerator(random -> draw(random, edits)));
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
