package dev.settle.sharding.explain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.sharding.program.Program;
import dev.settle.sharding.source.ValueLookup;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlockersTest {
  @ParameterizedTest(name = "{0} {1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          boundary_nothing_annotated  | %0       | 0 | NO_ANNOTATION  | no annotation reaches it
          op_custom_call_unknown      | return#0 | 0 | NO_RULE        | has no sharding rule
          op_dynamic_slice_forward    | %0       | 0 | BLOCKED_FACTOR | stablehlo.dynamic_slice blocks
          constraint_closed_is_copied | %0       | 1 | CLOSED         | the annotation [x,-] of %2 closes
          replicated_blocks           | %arg0    | 0 | BARRED_AXIS    | lists x as replicated
          barrier_none                | %0       | 1 | BARRIER        | y does not pass from %1 to it
          barrier_none                | %1       | 0 | BARRIER        | x does not pass from %0 to it
          conflict_same_dimension     | return#0 | 0 | CONFLICT       | dimension 0 of %0: at stablehlo.add it conflicts with y
          conflict_equal_tensors      | %0       | 1 | AXIS_IN_USE    | dimension 0 already has x
          reshape_overflow            | %0       | 1 | NOT_DIVISIBLE  | does not divide
          reshape_merge_minor_only    | %0       | 0 | RESHAPE        | would not be one block
          constant_is_no_bridge       | %arg1    | 0 | SPLIT_CONSTANT | its own copy
          manual_free_axis_backward   | %arg1    | 0 | MANUAL_AXIS    | it is manual in sdy.manual_computation
          mesh_two_do_not_mix         | %0       | 1 | OTHER_MESH     | different meshes
          boundary_not_divisible      | %arg0    | 0 | CUT_AT_END     | do not divide the size
          """)
  void namesWhatStoppedPropagation(
      String fixture, String name, int dimension, Blocker.Kind kind, String words) {
    Program program = Fixtures.named(fixture);
    int value = new ValueLookup(program).find(name).values().get(0);
    List<Blocker> blockers = Explainer.of(program).blockers(value);
    Blocker blocker = blockers.stream().filter(b -> b.dimension() == dimension).findFirst().get();
    assertEquals(kind, blocker.kind(), blocker.sentence());
    assertTrue(blocker.sentence().contains(words), blocker.sentence());
    assertEquals(fixture + ".mlir", blocker.source().position().get().file());
  }
}
