package dev.settle.passes.resources;

import dev.settle.dataflow.Analysis;
import dev.settle.graph.OpGraph;
import dev.settle.lattice.Subset;
import dev.settle.passes.Contexts;
import dev.settle.properties.TransferLaws;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** The analysis of identities under the verification kit. It is prepared anew after any edit. */
class IdentitiesLawsTest implements TransferLaws<Subset<Resource>> {
  private static final Analysis<Subset<Resource>> OF_NOTHING = prepare(new OpGraph());

  /** Two sets of 600 can exceed the size at which a set becomes top. */
  private static final List<Subset<Resource>> SETS =
      List.of(
          numbered(0, 1), numbered(1, 2), numbered(0, 3), numbered(0, 600), numbered(500, 1100));

  private static Analysis<Subset<Resource>> prepare(OpGraph graph) {
    return Contexts.inPass(graph, Identities::of).analysis;
  }

  private static Subset<Resource> numbered(int start, int end) {
    return Subset.copyOf(
        IntStream.range(start, end)
            .mapToObj(number -> new Resource(number, Resource.Kind.NAMED))
            .toList());
  }

  @Override
  public Analysis<Subset<Resource>> analysis() {
    return OF_NOTHING;
  }

  @Override
  public Analysis<Subset<Resource>> analysisOf(OpGraph graph) {
    return prepare(graph);
  }

  @Override
  public Arbitrary<Subset<Resource>> facts() {
    return Arbitraries.of(SETS);
  }
}
