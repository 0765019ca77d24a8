package dev.settle.properties.generators;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Builder;
import dev.settle.graph.OpBuilder;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.api.factory.primitive.LongLists;

/** Makes blocks that branch to each other in any way, so their loops may be irreducible. */
final class Branches {
  private final List<Block> targets;

  private Branches(List<Block> targets) {
    this.targets = targets;
  }

  /** Ends the first block of a region, and adds more, some of which end with {@code exit}. */
  static void add(Scope entry, String exit, List<Type> results) {
    List<Builder> blocks = new ArrayList<>();
    for (int left = 1 + entry.choose(4); left > 0; left--) {
      blocks.add(entry.builder().newBlock(entry.types(2).toArray(Type[]::new)));
    }
    Branches branches = new Branches(blocks.stream().map(Builder::block).toList());
    branches.branch(entry);
    for (Builder block : blocks) {
      Scope scope = entry.inside(block).fill();
      if (block == blocks.get(blocks.size() - 1) || scope.oneIn(6)) {
        exit(scope, exit, results);
      } else {
        branches.branch(scope);
      }
    }
  }

  /** Ends a block with the usual terminator of its region or, sometimes, an unknown one. */
  static void exit(Scope scope, String usual, List<Type> results) {
    if (wantsUnknown(scope)) {
      UnknownOps.exit(scope);
    } else {
      scope.end(usual, results);
    }
  }

  private static boolean wantsUnknown(Scope scope) {
    return scope.draft.vocabulary.hasUnknownFlow() && scope.oneIn(4);
  }

  private void branch(Scope scope) {
    if (wantsUnknown(scope)) {
      UnknownOps.branch(scope, targets);
      return;
    }
    switch (scope.choose(4)) {
      case 0 -> jump(scope);
      case 1, 2 -> twoWays(scope);
      default -> manyWays(scope);
    }
  }

  private void jump(Scope scope) {
    Block target = scope.oneOf(targets);
    scope.builder().op("cf.br", scope.values(typesOf(target))).to(target).build();
  }

  private void twoWays(Scope scope) {
    Block[] ways = {scope.oneOf(targets), scope.oneOf(targets)};
    start(scope, "cf.cond_br", Arithmetic.condition(scope), ways)
        .with("operandSegmentSizes", sizes(1, width(ways[0]), width(ways[1])))
        .build();
  }

  private void manyWays(Scope scope) {
    Block[] ways = {scope.oneOf(targets), scope.oneOf(targets), scope.oneOf(targets)};
    String cases = scope.oneOf(List.of("[0, 1]", "[-1, 2]", "[5, 0]"));
    start(scope, "cf.switch", scope.value(Types.I32), ways)
        .with("case_values", new Attribute.Dense(cases, new Type.Named("vector<2xi32>")))
        .with("case_operand_segments", sizes(width(ways[1]), width(ways[2])))
        .with("operandSegmentSizes", sizes(1, width(ways[0]), width(ways[1]) + width(ways[2])))
        .build();
  }

  private static OpBuilder start(Scope scope, String name, Value selector, Block[] ways) {
    List<Value> operands = new ArrayList<>(List.of(selector));
    for (Block way : ways) {
      operands.addAll(scope.values(typesOf(way)));
    }
    return scope.builder().op(name, operands).to(ways);
  }

  private static List<Type> typesOf(Block block) {
    return Builder.typesOf(block.arguments());
  }

  private static int width(Block block) {
    return block.arguments().size();
  }

  static Attribute sizes(long... sizes) {
    return new Attribute.IntArray(Types.I32, LongLists.immutable.of(sizes));
  }
}
