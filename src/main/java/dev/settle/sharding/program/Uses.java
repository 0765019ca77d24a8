package dev.settle.sharding.program;

import dev.settle.sharding.program.DraftValue.Use;
import java.util.List;

/**
 * The uses of a program's values, in the order that Shardy visits them.
 *
 * <p>A loop's result and its arguments are one value, but Shardy counts the uses of each apart. So
 * uses belong to <em>definitions</em>. A value's own definition has the value's number, and the
 * arguments of loops follow. Uses are numbered too, those of one definition in a row.
 */
public final class Uses {
  private static final int[] NONE = {};

  private final int[] firstUse;
  private final int[] definers;
  private final int[] readers;
  private final int[] holders;
  private final int[][] loopArguments;
  private final int[] firstOperand;
  private final int[] operandDefinitions;

  Uses(Draft draft, List<DraftOp> ops) {
    int valueCount = draft.values.size();
    firstOperand = new int[ops.size()];
    int count = 0;
    for (DraftOp op : ops) {
      firstOperand[op.id] = count;
      count += op.operands.length;
    }
    operandDefinitions = new int[count];
    for (DraftOp op : ops) {
      listOperands(op, valueCount);
    }
    readers = new int[count];
    holders = new int[count];
    firstUse = new int[valueCount + draft.loopArguments.size() + 1];
    definers = new int[firstUse.length - 1];
    loopArguments = new int[valueCount][];
    for (DraftValue value : draft.values) {
      list(value, value.number);
      loopArguments[value.number] = loopArgumentsOf(value, valueCount);
    }
    for (DraftValue argument : draft.loopArguments) {
      list(argument, definition(argument, valueCount));
    }
  }

  private void listOperands(DraftOp op, int valueCount) {
    for (int i = 0; i < op.operands.length; i++) {
      operandDefinitions[firstOperand[op.id] + i] = definition(op.operands[i].value, valueCount);
    }
  }

  private static int[] loopArgumentsOf(DraftValue value, int valueCount) {
    int[] arguments = value.arguments.isEmpty() ? NONE : new int[value.arguments.size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = definition(value.arguments.get(i), valueCount);
    }
    return arguments;
  }

  private static int definition(DraftValue value, int valueCount) {
    return value.isOwner() ? value.number : valueCount + value.number;
  }

  private void list(DraftValue value, int definition) {
    definers[definition] = value.definer == null ? -1 : value.definer.id;
    int next = firstUse[definition];
    for (Use use = value.firstUse; use != null; use = use.next) {
      readers[next] = use.reader.id;
      holders[next] = use.holder.id;
      next++;
    }
    firstUse[definition + 1] = next;
  }

  /** Returns the number of definitions. */
  public int definitionCount() {
    return firstUse.length - 1;
  }

  /** Returns the id of the instance that makes a definition, or -1 for a block's argument. */
  public int definer(int definition) {
    return definers[definition];
  }

  /** Returns the definition that an operand reads. */
  public int definitionAt(int op, int operand) {
    return operandDefinitions[firstOperand[op] + operand];
  }

  /** Returns how many arguments of a loop's regions share a value. */
  public int loopArgumentCount(int value) {
    return loopArguments[value].length;
  }

  /** Returns the definition of one of the loop arguments that share a value. */
  public int loopArgument(int value, int index) {
    return loopArguments[value][index];
  }

  /** Returns the first use of a definition. */
  public int start(int definition) {
    return firstUse[definition];
  }

  /** Returns the number after the last use of a definition. */
  public int end(int definition) {
    return firstUse[definition + 1];
  }

  /** Returns the id of the instance that reads a use. */
  public int reader(int use) {
    return readers[use];
  }

  /** Returns the {@link #reader} of each use, in a new array. */
  public int[] readers() {
    return readers.clone();
  }

  /** Returns the id of the instance that has a use in the text: for an edge, not the reader. */
  public int holder(int use) {
    return holders[use];
  }
}
