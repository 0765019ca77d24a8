package dev.settle.passes.builtin.variables;

import dev.settle.dataflow.Analysis;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import dev.settle.lattice.Lattice;
import dev.settle.properties.AnalysisLaws;
import dev.settle.properties.LatticeLaws;
import dev.settle.properties.generators.Programs;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Group;

/** The lattice and the analysis inside the passes on variables, under the verification kit. */
@SuppressWarnings("ClassCanBeStatic") // A jqwik group is an inner class.
class VariableLawsTest {
  private static final Type TENSOR = Builder.TENSOR;

  @Group
  class Assignments implements LatticeLaws<DeviceAssignment> {
    @Override
    public Lattice<DeviceAssignment> lattice() {
      return DeviceAssignment.EARLIEST;
    }

    @Override
    public Arbitrary<DeviceAssignment> facts() {
      Op op = new OpGraph().module();
      Arbitrary<DeviceAssignment.Site> sites =
          Arbitraries.of(0, 1, 2, 3)
              .map(number -> new DeviceAssignment.Site(op, number / 2, number));
      Arbitrary<DeviceAssignment> declared =
          Combinators.combine(Arbitraries.of("A", "B"), sites).as(DeviceAssignment::declared);
      return Arbitraries.oneOf(
          declared, Combinators.combine(declared, sites).as(DeviceAssignment::passedOnAt));
    }
  }

  @Group
  class Composite implements AnalysisLaws<Boolean> {
    @Override
    public Analysis<Boolean> analysis() {
      // The generated functions have no marked arguments, so the boundary stands in for them.
      return ResourceChains.COMPOSITE.boundary(place -> place.value().id() % 2 == 0);
    }

    @Override
    public Arbitrary<Boolean> facts() {
      return Arbitraries.of(false, true);
    }

    @Override
    public Programs programs() {
      return Programs.standard()
          .with(scope -> scope.op("tf.Cast", scope.value(TENSOR)).build(TENSOR));
    }
  }
}
