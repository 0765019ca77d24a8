package dev.settle.sharding.order;

import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Other orders in which a program could be written. Each block's statements are permuted, with
 * definitions before their uses, and an op takes its regions, its callee and its edges along.
 */
final class Reorderings {
  /** An op of the text with all that moves with it: the instances from {@code start} on. */
  private static final class Statement {
    final OpInstance first;
    final List<Statement> block;
    final @Nullable Statement outer;
    final List<Statement> users = new ArrayList<>();
    final int start;
    int end;
    int inputs;

    // About the order being made.
    int missingInputs;
    double turn;

    Statement(OpInstance first, List<Statement> block, @Nullable Statement outer) {
      this.first = first;
      this.block = block;
      this.outer = outer;
      this.start = first.id();
      this.end = start + 1;
    }
  }

  private final Program program;
  private final List<List<Statement>> blocks = new ArrayList<>();
  private final @Nullable Statement[] statements;

  Reorderings(Program program) {
    this.program = program;
    this.statements = new Statement[program.ops().size()];
    findStatements();
    for (OpInstance user : program.ops()) {
      for (int operand = 0; operand < user.operandCount(); operand++) {
        program.definer(user.operand(operand)).ifPresent(definer -> connect(definer, user));
      }
    }
  }

  /** Returns each instance's place in an order. The same number always gives the same order. */
  int[] rank(int number) {
    Random random = new Random(number);
    // A statement moves all its instances alike, so shifts are kept as differences and summed.
    int[] shifts = new int[statements.length + 1];
    for (List<Statement> block : blocks) {
      permute(block, number, random, shifts);
    }
    int[] rank = new int[statements.length];
    int shift = 0;
    for (int id = 0; id < rank.length; id++) {
      shift += shifts[id];
      rank[id] = id + shift;
    }
    return rank;
  }

  private static void permute(List<Statement> block, int number, Random random, int[] shifts) {
    PriorityQueue<Statement> ready = new PriorityQueue<>(Comparator.comparingDouble(s -> s.turn));
    for (Statement statement : block) {
      statement.missingInputs = statement.inputs;
      if (statement.inputs == 0) {
        statement.turn = turn(statement, 0, number, random);
        ready.add(statement);
      }
    }
    int place = block.get(0).start;
    while (!ready.isEmpty()) {
      Statement next = ready.remove();
      shifts[next.start] += place - next.start;
      shifts[next.end] -= place - next.start;
      place += next.end - next.start;
      for (Statement user : next.users) {
        if (--user.missingInputs == 0) {
          user.turn = turn(user, next.turn, number, random);
          ready.add(user);
        }
      }
    }
  }

  /**
   * Decides how long a ready statement waits. The first order takes the last that is ready. The
   * others take turns between a short random wait, and one that may last to the end of the block.
   */
  private static double turn(Statement statement, double now, int number, Random random) {
    if (number == 0) {
      return -statement.start;
    }
    return number % 2 == 0 ? now + random.nextExponential() : random.nextDouble();
  }

  private void findStatements() {
    Map<Optional<OpInstance>, List<Statement>> open = new HashMap<>();
    Optional<OpInstance> previousParent = Optional.empty();
    for (OpInstance op : program.ops()) {
      if (op.entersRegion() && !previousParent.equals(op.parent())) {
        // A constraint between two edges into a region stays there.
        close(open.remove(previousParent), op);
      }
      previousParent = op.parent();
      if (op.kind() == OpInstance.Kind.TERMINATOR) {
        close(open.remove(op.parent()), op);
        statements[op.id()] = outer(op);
      } else if (op.kind() != OpInstance.Kind.RESULT) {
        statements[op.id()] = add(op, open.computeIfAbsent(op.parent(), key -> new ArrayList<>()));
      }
    }
  }

  private Statement add(OpInstance op, List<Statement> block) {
    if (!block.isEmpty()) {
      Statement last = block.get(block.size() - 1);
      if (op.kind() == OpInstance.Kind.EDGE || last.first.op().equals(op.op())) {
        return last;
      }
      last.end = op.id();
    }
    Statement statement = new Statement(op, block, outer(op));
    block.add(statement);
    return statement;
  }

  private void close(@Nullable List<Statement> block, OpInstance next) {
    if (block != null) {
      block.get(block.size() - 1).end = next.id();
      blocks.add(block);
    }
  }

  private @Nullable Statement outer(OpInstance op) {
    return op.parent().isPresent() ? statements[op.parent().get().id()] : null;
  }

  @SuppressWarnings("ReferenceEquality") // A block is its list.
  private void connect(OpInstance definer, OpInstance user) {
    Statement from = statements[definer.id()];
    Statement to = statements[user.id()];
    while (from != null && to != null && to.block != from.block) {
      to = to.outer;
    }
    if (from != null && to != null && from.start < to.start) {
      from.users.add(to);
      to.inputs++;
    }
  }
}
