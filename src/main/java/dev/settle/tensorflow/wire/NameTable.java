package dev.settle.tensorflow.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * The names of one body's nodes, and the source that each of their inputs names. None of this
 * depends on the nodes' ops and attributes, so it can be read beside them.
 *
 * <p>A source is the index of a node, {@link #MISSING}, or an argument. The inputs of all nodes are
 * numbered in one sequence.
 */
public final class NameTable {
  /** The source of a reference to nothing. Arguments count down from the one below. */
  public static final int MISSING = -1;

  /** The most digits in the index of an output. */
  private static final int LONGEST_INDEX = 6;

  private final byte[] bytes;
  private final boolean isFunction;
  private final List<String> names;
  private final BitSet duplicates = new BitSet();
  private final RangeTable known;
  private final int[] sourceOfName;
  private final int[] inputEnds;

  /** Where the text of each input starts and ends. */
  private final IntArrayList bounds;

  private final int[] sources;

  /**
   * Reads the {@code count} nodes of a GraphDef or, if {@code isFunction}, of a FunctionDef.
   *
   * @param arguments the names of a function's arguments
   */
  public NameTable(Wire body, boolean isFunction, List<Wire> arguments, int count) {
    this.bytes = body.bytes;
    this.isFunction = isFunction;
    names = new ArrayList<>(count);
    known = new RangeTable(bytes, count);
    sourceOfName = new int[count + arguments.size()];
    inputEnds = new int[count];
    bounds = new IntArrayList(4 * count);
    for (int i = 0; i < arguments.size(); i++) {
      define(arguments.get(i).start, arguments.get(i).end, MISSING - 1 - i);
    }
    Wire.Cursor node = body.fields();
    for (Wire.Cursor field = body.fields(); field.next(); ) {
      if (field.number() == nodesField(isFunction)) {
        node.enter(field);
        read(node);
      }
    }
    sources = new int[bounds.size() / 2];
    for (int input = 0; input < sources.length; input++) {
      sources[input] = sourceOf(textStart(input), textEnd(input));
    }
  }

  /** Returns the number of the field that holds the nodes. */
  public static int nodesField(boolean isFunction) {
    return isFunction ? Fields.FUNCTION_NODES : Fields.GRAPH_NODES;
  }

  public String name(int node) {
    return names.get(node);
  }

  /** Returns whether an earlier node or an argument has the same name. */
  public boolean isDuplicate(int node) {
    return duplicates.get(node);
  }

  public int inputCount() {
    return sources.length;
  }

  /** Returns the number after that of a node's last input. */
  public int inputEnd(int node) {
    return inputEnds[node];
  }

  public int source(int input) {
    return sources[input];
  }

  /** Returns where the text of an input starts in the file. */
  public int textStart(int input) {
    return bounds.get(2 * input);
  }

  /** Returns where it ends. */
  public int textEnd(int input) {
    return bounds.get(2 * input + 1);
  }

  /** Returns the source that the reference in a range of the file names. */
  public int sourceOf(int start, int end) {
    return isControl(start, end)
        ? sourceNamed(start + 1, end)
        : sourceNamed(start, nameEnd(start, end));
  }

  /** Returns the source whose whole name is in a range of the file. */
  public int sourceNamed(int start, int end) {
    int number = known.find(start, end);
    return number == RangeTable.ABSENT ? MISSING : sourceOfName[number];
  }

  /** Returns whether a reference is written {@code ^node}. */
  public boolean isControl(int start, int end) {
    return start < end && bytes[start] == '^';
  }

  /**
   * Returns where the source's name ends in a reference to data. The main graph writes {@code node}
   * or {@code node:2}. In a function the name ends at the first colon.
   */
  public int nameEnd(int start, int end) {
    if (isFunction) {
      return colonFrom(start, end);
    }
    int digits = end;
    while (digits > start && end - digits < LONGEST_INDEX && isDigit(bytes[digits - 1])) {
      digits--;
    }
    boolean indexed = digits < end && digits - 1 > start && bytes[digits - 1] == ':';
    return indexed ? digits - 1 : end;
  }

  /** Returns the position of the first colon in a range, or else its end. */
  public int colonFrom(int start, int end) {
    int at = start;
    while (at < end && bytes[at] != ':') {
      at++;
    }
    return at;
  }

  /** Returns the decimal number in the range, or -1 if there is none. */
  public int number(int start, int end) {
    int number = 0;
    for (int at = start; at < end; at++) {
      if (!isDigit(bytes[at]) || at - start == LONGEST_INDEX) {
        return -1;
      }
      number = number * 10 + bytes[at] - '0';
    }
    return start < end ? number : -1;
  }

  private static boolean isDigit(byte character) {
    return character >= '0' && character <= '9';
  }

  private void read(Wire.Cursor field) {
    int nameStart = 0;
    int nameEnd = 0;
    while (field.next()) {
      if (field.number() == Fields.NODE_NAME) {
        nameStart = field.contentStart;
        nameEnd = field.fieldEnd;
      } else if (field.number() == Fields.NODE_INPUTS) {
        bounds.add(field.contentStart);
        bounds.add(field.fieldEnd);
      }
    }
    int index = names.size();
    if (!define(nameStart, nameEnd, index)) {
      duplicates.set(index);
    }
    names.add(new String(bytes, nameStart, nameEnd - nameStart, UTF_8));
    inputEnds[index] = bounds.size() / 2;
  }

  private boolean define(int start, int end, int source) {
    int next = known.size();
    sourceOfName[next] = source;
    return known.add(start, end) == next;
  }
}
