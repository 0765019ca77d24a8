package dev.settle.graph.mlir.parse;

import dev.settle.graph.mlir.text.Grammar;
import java.util.Arrays;
import java.util.BitSet;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The ops read so far, found by their text. Most lines of a large program differ from an earlier
 * one only in the names of values and blocks, and such a line needs no parsing, whatever its form.
 *
 * <p>A key runs from the op's name into the token after the op, since a form looks at that token to
 * see that it is over. The names of values and blocks are left out. The key of {@code %3 = my.add
 * %1, %2 : i32} before another op with a result is {@code "my.add %, % : i32\n %"}.
 *
 * <p>The keys are in a radix tree, so a look-up compares each byte once and allocates nothing.
 */
final class OpTemplates {
  /** Bounds the work that is lost on a file whose lines all differ. */
  private static final int MOST_NODES = 1 << 16;

  /**
   * The end of a key.
   *
   * @param around the default namespace, which a custom form's name may leave out
   * @param lookahead how many bytes of the key belong to the next token
   * @param lines how many lines below the op's name that token stands
   * @param column where it stands, if on another line
   */
  private record Leaf(OpTemplate template, String around, int lookahead, int lines, int column) {}

  /** A stretch of the source. Only its last byte can be a {@code %} or a {@code ^}. */
  private static final class Node {
    final int firstByte;
    final int from;
    int to;
    @Nullable Node firstChild;
    @Nullable Node nextSibling;
    @Nullable Leaf leaf;

    Node(int firstByte, int from, int to) {
      this.firstByte = firstByte;
      this.from = from;
      this.to = to;
    }

    @Nullable Node child(int startingWith) {
      Node child = firstChild;
      while (child != null && child.firstByte != startingWith) {
        child = child.nextSibling;
      }
      return child;
    }
  }

  private final Source source;
  private final Node root = new Node(Source.END, 0, 0);
  private int nodeCount;

  OpTemplates(Source source) {
    this.source = source;
  }

  /**
   * Passes the op whose name is next and returns its template, if it has one. This changes only its
   * arguments.
   *
   * @param references gets the offsets of the names in the op
   */
  @Nullable OpTemplate accept(Scanner in, String around, IntArrayList references) {
    references.clear();
    byte[] bytes = source.bytes;
    int at = in.offset();
    for (Node node = root.child(source.at(at)); node != null; node = node.child(source.at(at))) {
      int end = at + Math.min(node.to - node.from, bytes.length - at);
      if (!Arrays.equals(bytes, at, end, bytes, node.from, node.to)) {
        return null;
      }
      if (node.leaf != null) {
        return pass(in, node.leaf, end, around);
      }
      at = end;
      if (startsName(bytes[end - 1])) {
        references.add(end - 1);
        at = source.referenceEnd(end - 1);
        if (at == end) {
          return null;
        }
      }
    }
    return null;
  }

  private static boolean startsName(byte c) {
    return c == '%' || c == '^';
  }

  private static @Nullable OpTemplate pass(Scanner in, Leaf leaf, int keyEnd, String around) {
    if (leaf.template().isCustom() && !leaf.around().equals(around)) {
      return null;
    }
    if (leaf.lines() == 0) {
      in.moveTo(keyEnd - leaf.lookahead());
    } else {
      in.moveDown(keyEnd - leaf.lookahead(), leaf.lines(), leaf.column());
    }
    return leaf.template();
  }

  /** Keeps the op that was just parsed, if its text and nothing else says what it is. */
  void learn(Scanner in, Draft draft, String around) {
    if (!draft.regions.isEmpty() || draft.needsParsing || nodeCount > MOST_NODES) {
      return;
    }
    int end = in.next();
    int lookahead = lookahead(end);
    int lines = in.line() - draft.line;
    IntArrayList references = new IntArrayList();
    if (lookahead == 0 || !findReferences(draft.offset, end, references)) {
      return;
    }
    // A name on the last line would make the next token's column depend on its length.
    if (lines > 0 && references.notEmpty() && references.getLast() > end - in.column()) {
      return;
    }
    OpTemplate.Operand[] operands = new OpTemplate.Operand[draft.operands.size()];
    BitSet used = new BitSet();
    for (int i = 0; i < operands.length; i++) {
      int place = references.binarySearch(draft.operands.get(i));
      operands[i] = new OpTemplate.Operand(place, draft.operandTypes.get(i));
      used.set(place);
    }
    int[] successors = new int[draft.labels.size()];
    for (int i = 0; i < successors.length; i++) {
      successors[i] = references.binarySearch(draft.labels.get(i));
      used.set(successors[i]);
    }
    // Any other % or ^ is in a string or a comment, where what follows it counts.
    if (used.cardinality() == references.size()) {
      OpTemplate template = OpTemplate.of(draft, operands, successors);
      insert(
          draft.offset,
          end + lookahead,
          references,
          new Leaf(template, around, lookahead, lines, in.column()));
    }
  }

  /** Returns how much a form may have seen of the token after it, or 0 if that is not sure. */
  private int lookahead(int token) {
    int first = source.at(token);
    if (Grammar.isWordStart(first)) {
      int end = source.wordEnd(token);
      return source.at(end) == Source.END ? 0 : end - token + 1;
    }
    return first == '%' || first == '"' || first == '}' || first == '^' ? 1 : 0;
  }

  /** Lists the names. Returns false if a {@code #3} stands apart from its name. */
  private boolean findReferences(int from, int to, IntArrayList references) {
    for (int at = from; at < to; at++) {
      if (startsName(source.bytes[at])) {
        references.add(at);
        if (source.resultNumber(source.referenceEnd(at)) >= 0) {
          return false;
        }
      }
    }
    return true;
  }

  private void insert(int from, int to, IntArrayList references, Leaf leaf) {
    Node node = root;
    int at = from;
    int place = 0;
    while (at < to && node.leaf == null) {
      int stop = place < references.size() ? references.get(place) + 1 : to;
      Node child = node.child(source.at(at));
      if (child == null) {
        child = newNode(at, stop);
        child.leaf = stop == to ? leaf : null;
        child.nextSibling = node.firstChild;
        node.firstChild = child;
      } else {
        int alike = Arrays.mismatch(source.bytes, at, stop, source.bytes, child.from, child.to);
        if (alike >= 0 && alike < child.to - child.from) {
          split(child, child.from + alike);
        }
      }
      node = child;
      at += child.to - child.from;
      if (at == stop && stop < to) {
        at = source.referenceEnd(at - 1);
        place++;
      }
    }
  }

  /** Ends {@code node} at {@code offset}, and makes the rest of it its only child. */
  private void split(Node node, int offset) {
    Node rest = newNode(offset, node.to);
    rest.firstChild = node.firstChild;
    rest.leaf = node.leaf;
    node.to = offset;
    node.firstChild = rest;
    node.leaf = null;
  }

  private Node newNode(int from, int to) {
    nodeCount++;
    return new Node(source.at(from), from, to);
  }
}
