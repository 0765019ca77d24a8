package dev.settle.properties;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.OpAnalysis;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.memory.Bytes;
import dev.settle.dataflow.analyses.memory.LastWrites;
import dev.settle.dataflow.analyses.memory.LatestWrites;
import dev.settle.dataflow.analyses.memory.LiveValues;
import dev.settle.dataflow.analyses.memory.PeakMemory;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.graph.flow.MemoryAccess.Kind;
import dev.settle.lattice.Subset;
import dev.settle.properties.generators.Program;
import dev.settle.properties.generators.Programs;
import dev.settle.properties.trace.Buffer;
import dev.settle.properties.trace.Event;
import dev.settle.properties.trace.Moment;
import dev.settle.properties.trials.Configuration;
import dev.settle.properties.trials.Evidence;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Group;
import net.jqwik.api.Provide;

/** The analyses behind {@code last-write} and {@code peak-memory}, against runs with memory. */
@SuppressWarnings("ClassCanBeStatic") // A jqwik group is an inner class.
class MemoryAnalysesTest {
  private static List<Moment> momentsOf(OpGraph graph) {
    Random random = new Random(0);
    return Stream.generate(() -> new Interpreter().traces(graph, random))
        .limit(3)
        .flatMap(List::stream)
        .flatMap(trace -> trace.moments().stream())
        .toList();
  }

  @Group
  class Writes implements DenseAnalysisLaws<LatestWrites> {
    @Override
    public DenseAnalysis<LatestWrites> analysis() {
      return LastWrites.ANALYSIS;
    }

    @Law(value = "the op that last wrote what a read sees is among its last writes", tries = 400)
    void lastWritesCoverEveryRun(
        @ForAll("anyProgram") Program program,
        @ForAll("anyConfiguration") Configuration configuration) {
      OpGraph graph = program.build();
      LastWrites writes = new LastWrites(configuration.followingCalls().solve(graph, analysis()));
      Evidence.VALUE.needed();
      for (Moment moment : momentsOf(graph)) {
        if (!moment.isAfter()
            && LastWrites.isRead(moment.op())
            && moment.future().size() > 1
            && moment.future().get(1) instanceof Event.Accessed read) {
          List<Op> found = writes.of(moment.op());
          for (int element : read.elements().toArray()) {
            Optional<Op> writer = moment.lastWriter(read.buffer(), element);
            Evidence.VALUE.metIf(writer::isPresent);
            assertTrue(
                writer.map(found::contains).orElse(!found.isEmpty()),
                () ->
                    "Just %s, the last write is %s, but %s are found."
                        .formatted(moment, writer, found));
          }
        }
      }
    }
  }

  @Group
  class Live implements DenseSoundnessLaws<Subset<Value>> {
    @Override
    public DenseAnalysis<Subset<Value>> analysis() {
      return LiveValues.ANALYSIS;
    }

    /** Each memref that the function goes on to use, and does not define first, must be live. */
    @Override
    public boolean covers(Subset<Value> live, Moment moment) {
      Optional<Func> function = Func.enclosing(moment.op());
      Set<Value> defined = new HashSet<>();
      for (Event event : moment.future()) {
        if (event instanceof Event.Bound bound) {
          defined.add(bound.value());
        } else if (event instanceof Event.Started next
            && Func.enclosing(next.op()).equals(function)) {
          for (Value operand : next.op().operands()) {
            boolean isMemref = ShapedType.of(operand.type(), ShapedType.Kind.MEMREF).isPresent();
            if (isMemref && !defined.contains(operand) && !live.contains(operand)) {
              return false;
            }
          }
          if (mayLeaveFunction(next.op())) {
            return true;
          }
        }
      }
      return true;
    }

    private static boolean mayLeaveFunction(Op op) {
      return op.next().isEmpty()
          && op.block().owner().has(Trait.FUNCTION)
          && !op.name().startsWith("cf.");
    }

    @Provide
    Arbitrary<Program> knownFlow() {
      return Programs.memory().arbitrary();
    }

    @Law(
        value = "the bytes at an op cover all that is allocated before it and used after",
        tries = 200)
    void peakMemoryCoversEveryRun(@ForAll("knownFlow") Program program) {
      OpGraph graph = program.build();
      PeakMemory peak =
          new PeakMemory(
              new Solver().solve(graph, PeakMemory.ANALYSES.toArray(OpAnalysis<?>[]::new)));
      Op main = graph.functions().get(0).op();
      for (Moment moment : momentsOf(graph)) {
        if (!moment.isAfter() && moment.op().isWithin(main)) {
          Bytes said = peak.at(moment.op()).orElseThrow();
          long needed = bytesNeededAt(moment);
          Evidence.VALUE.metIf(() -> needed > 0);
          assertTrue(
              !said.isExact() || said.known() >= needed,
              () ->
                  "Just %s, %d bytes are needed, but %s are found."
                      .formatted(moment, needed, said));
        }
      }
    }

    private static long bytesNeededAt(Moment moment) {
      Set<Buffer> used = new HashSet<>();
      Stream.of(Kind.READ, Kind.WRITE)
          .flatMap(kind -> moment.futureAccesses(kind).stream())
          .forEach(access -> used.add(access.buffer()));
      return moment.pastAccesses(Kind.ALLOCATE).stream()
          .filter(allocation -> used.contains(allocation.buffer()))
          .mapToLong(allocation -> (long) Integer.BYTES * allocation.elements().size())
          .sum();
    }
  }
}
