package dev.settle.graph.verify;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How many parts one kind of op has, and where it may stand. Control edges are not counted.
 *
 * @param ending the terminator of each of its regions, which then have one block
 * @param parent if it is a terminator, the op or the dialect whose blocks it may end
 */
record Shape(
    Count operands, Count results, Count regions, Count successors, String ending, String parent) {

  /** A number, or in the table's {@code 2+} a least number. */
  record Count(int least, boolean exact) {
    static Count parse(String text) {
      return new Count(text.charAt(0) - '0', text.length() == 1);
    }

    void check(Op op, int actual, String noun) {
      if (actual < least || (exact && actual > least)) {
        String bound = exact ? "" : "at least ";
        throw new Violation(
            op, "needs " + bound + Checks.count(least, noun) + ", but has " + actual);
      }
    }
  }

  /** As an ending: no terminator. As the parent: the op is no terminator. */
  private static final String NONE = "-";

  /** As an ending: any number of blocks, with any terminators. As the parent: any op. */
  private static final String ANY = "*";

  /** Each row has operands, results, regions, successors, ending and parent, and then the ops. */
  private static final String TABLE =
      """
      0 0 1 0 - - builtin.module
      0+ 0+ 0 0 - - builtin.unrealized_conversion_cast func.call
      0 0 1 0 * - func.func
      0+ 0 0 0 - func.func func.return
      1+ 0+ 0 0 - - func.call_indirect
      0 1 0 0 - - func.constant arith.constant
      1 1 0 0 - - arith.negf arith.extui arith.extsi arith.extf arith.trunci arith.truncf
      1 1 0 0 - - arith.uitofp arith.sitofp arith.fptoui arith.fptosi arith.bitcast
      1 1 0 0 - - arith.index_cast arith.index_castui
      2 1 0 0 - - arith.addi arith.subi arith.muli arith.divui arith.divsi arith.remui arith.remsi
      2 1 0 0 - - arith.ceildivui arith.ceildivsi arith.floordivsi arith.andi arith.ori arith.xori
      2 1 0 0 - - arith.shli arith.shrui arith.shrsi arith.maxsi arith.maxui arith.minsi arith.minui
      2 1 0 0 - - arith.addf arith.subf arith.mulf arith.divf arith.remf arith.cmpi arith.cmpf
      2 1 0 0 - - arith.maximumf arith.maxnumf arith.minimumf arith.minnumf
      2 1 0 0 - - arith.scaling_extf arith.scaling_truncf
      2 2 0 0 - - arith.addui_extended arith.mulsi_extended arith.mului_extended
      3 1 0 0 - - arith.select
      1 0 0 0 - - cf.assert
      0+ 0 0 1 - * cf.br
      1+ 0 0 2 - * cf.cond_br
      1+ 0 0 1+ - * cf.switch
      1 0+ 2 0 scf.yield - scf.if
      3+ 0+ 1 0 scf.yield - scf.for
      1 0+ 1+ 0 scf.yield - scf.index_switch
      0+ 0+ 2 0 * - scf.while
      0 0+ 1 0 * - scf.execute_region
      3+ 0+ 1 0 scf.reduce - scf.parallel
      0+ 0 0+ 0 scf.reduce.return scf.parallel scf.reduce
      1 0 0 0 - scf.reduce scf.reduce.return
      0+ 0+ 1 0 scf.forall.in_parallel - scf.forall
      0 0 1 0 - scf.forall scf.forall.in_parallel
      0+ 0 0 0 - scf. scf.yield
      1+ 0 0 0 - scf.while scf.condition
      0 0+ 1 0 tf_executor.fetch - tf_executor.graph
      0 0+ 1 0 tf_executor.yield - tf_executor.island
      0+ 0 0 0 - tf_executor.graph tf_executor.fetch
      0+ 0 0 0 - tf_executor.island tf_executor.yield
      2 2 0 0 - - tf_executor.Switch
      2 0+ 0 0 - - tf_executor._SwitchN
      1+ 2 0 0 - - tf_executor.Merge
      1 1 0 0 - - tf_executor.Enter tf_executor.Exit tf_executor.LoopCond
      0 1 0 0 - - tf_executor.NextIteration.Source tf_device.receive
      1 0 0 0 - - tf_executor.NextIteration.Sink tf_device.send
      0 0 0 0 - - tf_executor.ControlTrigger
      0 0+ 1 0 tf_device.return - tf_device.launch tf_device.cluster
      0 0+ 1+ 0 tf_device.return - tf_device.parallel_execute
      0+ 0+ 1 0 tf_device.return - tf_device.replicate
      0+ 0 0 0 - * tf_device.return tf.Yield
      0+ 0+ 0 0 - - tf_device.cluster_func tf_device.launch_func tf_device.remote_run
      0+ 0+ 0 0 - - tf.PartitionedCall tf.StatefulPartitionedCall tf.LegacyCall
      0+ 0+ 0 0 - - tf.While tf.StatelessWhile
      1+ 0+ 0 0 - - tf.If tf.StatelessIf tf.Case tf.StatelessCase
      1 0+ 2 0 tf.Yield - tf.IfRegion
      1 0+ 1+ 0 tf.Yield - tf.CaseRegion
      0+ 0+ 2 0 tf.Yield - tf.WhileRegion
      2+ 2+ 0 0 - - tf.Switch tf.RefSwitch
      2+ 0+ 0 0 - - tf._SwitchN tf.Ref_SwitchN
      0+ 1+ 0 0 - - tf.Merge tf.RefMerge
      """;

  private static final int COLUMNS = 6;
  private static final Map<String, Shape> SHAPES = parseTable();

  private static Map<String, Shape> parseTable() {
    Map<String, Shape> shapes = new HashMap<>();
    for (String row : TABLE.strip().split("\n", -1)) {
      String[] cells = row.split(" ", -1);
      Shape shape =
          new Shape(
              Count.parse(cells[0]),
              Count.parse(cells[1]),
              Count.parse(cells[2]),
              Count.parse(cells[3]),
              cells[4],
              cells[5]);
      for (int i = COLUMNS; i < cells.length; i++) {
        shapes.put(cells[i], shape);
      }
    }
    return shapes;
  }

  /** Returns the shape of a known kind of op. */
  static @Nullable Shape of(String opName) {
    return SHAPES.get(opName);
  }

  void check(Op op) {
    operands.check(op, Checks.dataOperands(op), "operand");
    results.check(op, Checks.dataResults(op), "result");
    regions.check(op, op.regions().size(), "region");
    successors.check(op, op.successors().size(), "successor");
    if (isTerminator()) {
      checkPlace(op);
    }
    for (int i = 0; i < op.regions().size(); i++) {
      checkRegion(op, op.region(i), i);
    }
  }

  private boolean isTerminator() {
    return !parent.equals(NONE);
  }

  private void checkPlace(Op op) {
    if (op.next().isPresent()) {
      throw new Violation(op, "must be the last op of its block");
    }
    String holder = op.parent().map(Op::name).orElse("");
    boolean fits = parent.endsWith(".") ? holder.startsWith(parent) : holder.equals(parent);
    if (!fits && !parent.equals(ANY)) {
      throw new Violation(op, "cannot end a block of '" + holder + "'");
    }
  }

  private void checkRegion(Op op, Region region, int index) {
    if (ending.equals(ANY)) {
      for (Block block : region.blocks()) {
        if (block.last().filter(Shape::mayTerminate).isEmpty()) {
          throw new Violation(op, "has a block that does not end with a terminator");
        }
      }
      return;
    }
    boolean isAbsentElse = op.is("scf.if") && index == 1 && region.isEmpty();
    if (!isAbsentElse) {
      Checks.singleBlock(op, index);
    }
    if (!isAbsentElse && !ending.equals(NONE)) {
      Checks.exit(op, index, ending);
    }
  }

  /** An op of a dialect that Settle does not know may be a terminator. */
  private static boolean mayTerminate(Op op) {
    Shape shape = of(op.name());
    return shape == null ? !op.name().startsWith("tf.") : shape.isTerminator();
  }
}
