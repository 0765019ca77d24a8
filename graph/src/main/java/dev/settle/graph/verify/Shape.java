package dev.settle.graph.verify;

import dev.settle.graph.Op;

/** How many parts one kind of op has. Control edges are not counted. Instances are immutable. */
public final class Shape implements OpRule {
  private final Count operands;
  private final Count results;
  private final Count regions;
  private final Count successors;

  private Shape(Count operands, Count results, Count regions, Count successors) {
    this.operands = operands;
    this.results = results;
    this.regions = regions;
    this.successors = successors;
  }

  /** Returns the shape of an op that has no region and no successor. */
  public static Shape of(Count operands, Count results) {
    return new Shape(operands, results, Count.NONE, Count.NONE);
  }

  /** Returns this shape with regions. */
  public Shape regions(Count count) {
    return new Shape(operands, results, count, successors);
  }

  /** Returns this shape with successors. */
  public Shape successors(Count count) {
    return new Shape(operands, results, regions, count);
  }

  /** Adds that each region has one block, which ends with an op called {@code terminator}. */
  public OpRule endingWith(String terminator) {
    return and(
        op -> {
          for (int i = 0; i < op.regions().size(); i++) {
            Checks.exit(op, i, terminator);
          }
        });
  }

  /** Adds that the op, a terminator, ends only the blocks of an op called {@code parent}. */
  public OpRule within(String parent) {
    return and(op -> Checks.parent(op, parent::equals));
  }

  @Override
  public void check(Op op) {
    operands.check(op, Checks.dataOperands(op), "operand");
    results.check(op, Checks.dataResults(op), "result");
    regions.check(op, op.regions().size(), "region");
    successors.check(op, op.successors().size(), "successor");
  }
}
