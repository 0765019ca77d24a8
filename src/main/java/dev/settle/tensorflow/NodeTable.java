package dev.settle.tensorflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.tensorflow.wire.Fields;
import dev.settle.tensorflow.wire.RangeTable;
import dev.settle.tensorflow.wire.Wire;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.tensorflow.proto.OpDef;

/**
 * The nodes of one body as the file has them, and what each reference among them points at. An op's
 * results are fixed when it is made, so all references are resolved before any op is.
 */
final class NodeTable {
  /** The source of a reference to nothing. Arguments count down from the one below. */
  static final int MISSING = -1;

  /** The output of a control reference. */
  static final int CONTROL = -1;

  private static final int LONGEST_INDEX = 6;

  /** The inputs of a node or the results of a body, as pairs of a source and its output. */
  static final class References {
    final IntArrayList sources;
    final IntArrayList outputs;

    /** The text of each reference to nothing, by position. */
    final Map<Integer, String> missing = new HashMap<>();

    References(int expected) {
      sources = new IntArrayList(expected);
      outputs = new IntArrayList(expected);
    }

    int size() {
      return sources.size();
    }

    void addMissing(String reference, int output) {
      missing.put(size(), reference);
      sources.add(MISSING);
      outputs.add(output);
    }
  }

  final List<String> names;
  final List<Template> templates;
  final BitSet duplicates = new BitSet();
  final BitSet consumed = new BitSet();
  final BitSet awaited = new BitSet();
  final References inputs;

  /** Where the {@link #inputs} of each node end. */
  final int[] inputEnds;

  private final byte[] bytes;
  private final boolean isFunction;
  private final RangeTable known;
  private final int[] sourceOfName;
  private final int[] outputCounts;

  /** The outputs of unknown ops in a function, numbered as they are first referred to. */
  private final Map<String, Output> namedOutputs = new HashMap<>();

  private record Output(int node, int index) {}

  /**
   * Reads a GraphDef's nodes or, if {@code isFunction}, a FunctionDef's.
   *
   * @param arguments the names of a function's arguments
   */
  NodeTable(Wire body, boolean isFunction, List<Wire> arguments, Templates factory) {
    this.bytes = body.bytes;
    this.isFunction = isFunction;
    int nodesField = isFunction ? Fields.FUNCTION_NODES : Fields.GRAPH_NODES;
    int count = body.count(nodesField);
    names = new ArrayList<>(count);
    templates = new ArrayList<>(count);
    inputs = new References(2 * count);
    inputEnds = new int[count];
    outputCounts = new int[count];
    known = new RangeTable(bytes, count);
    sourceOfName = new int[count + arguments.size()];
    for (int i = 0; i < arguments.size(); i++) {
      define(arguments.get(i).start, arguments.get(i).end, MISSING - 1 - i);
    }
    IntArrayList inputBounds = new IntArrayList(4 * count);
    Wire.Cursor node = body.fields();
    for (Wire.Cursor field = body.fields(); field.next(); ) {
      if (field.number() == nodesField) {
        node.enter(field);
        read(node, factory, inputBounds);
      }
    }
    resolveInputs(inputBounds);
  }

  /** Returns the position of the argument that a source below {@link #MISSING} stands for. */
  static int argumentOf(int source) {
    return MISSING - 1 - source;
  }

  /** Returns how many outputs a node declares or, if that cannot be told, are referred to. */
  int outputCount(int node) {
    return outputCounts[node];
  }

  /** Returns, by node, what a function calls each output that no definition names. */
  Map<Integer, List<String>> outputNames() {
    Map<Integer, List<String>> byNode = new HashMap<>();
    namedOutputs.forEach(
        (reference, output) -> {
          List<String> outputs =
              byNode.computeIfAbsent(
                  output.node,
                  node -> new ArrayList<>(Collections.nCopies(outputCounts[node], "")));
          outputs.set(output.index, reference.substring(reference.indexOf(':') + 1));
        });
    return byNode;
  }

  private void read(Wire.Cursor field, Templates factory, IntArrayList inputBounds) {
    int nameStart = 0;
    int nameEnd = 0;
    factory.start();
    while (field.next()) {
      switch (field.number()) {
        case Fields.NODE_NAME -> {
          nameStart = field.contentStart;
          nameEnd = field.fieldEnd;
        }
        case Fields.NODE_INPUTS -> {
          inputBounds.add(field.contentStart);
          inputBounds.add(field.fieldEnd);
        }
        default -> factory.add(field);
      }
    }
    int index = names.size();
    if (!define(nameStart, nameEnd, index)) {
      duplicates.set(index);
    }
    Template template = factory.finish();
    names.add(new String(bytes, nameStart, nameEnd - nameStart, UTF_8));
    templates.add(template);
    outputCounts[index] = template.resultTypes().size();
    inputEnds[index] = inputBounds.size();
  }

  /**
   * Also turns {@link #inputEnds} from positions in {@code bounds} into positions in the resolved
   * inputs. They differ because, in a function, one written input may stand for several.
   */
  private void resolveInputs(IntArrayList bounds) {
    int at = 0;
    for (int node = 0; node < inputEnds.length; node++) {
      for (; at < inputEnds[node]; at += 2) {
        resolve(bounds.get(at), bounds.get(at + 1), inputs);
      }
      inputEnds[node] = inputs.size();
    }
  }

  private boolean define(int start, int end, int source) {
    int next = known.size();
    sourceOfName[next] = source;
    return known.add(start, end) == next;
  }

  private int sourceNamed(int start, int end) {
    int number = known.find(start, end);
    return number == RangeTable.ABSENT ? MISSING : sourceOfName[number];
  }

  /** Appends a wait for the node of that name. */
  void await(Wire name, References to) {
    await(name.start, name.end, to);
  }

  /** Appends what the text of an input refers to. */
  void resolve(Wire reference, References to) {
    resolve(reference.start, reference.end, to);
  }

  private void resolve(int start, int end, References to) {
    if (start < end && bytes[start] == '^') {
      await(start + 1, end, to);
    } else if (!(isFunction ? resolveByName(start, end, to) : resolveByIndex(start, end, to))) {
      to.addMissing(new Wire(bytes, start, end).text(), 0);
    }
  }

  private void await(int start, int end, References to) {
    int source = sourceNamed(start, end);
    if (source == MISSING) {
      to.addMissing(new Wire(bytes, start, end).text(), CONTROL);
    } else if (source >= 0) {
      // An argument has arrived before any node starts, so there is nothing to wait for there.
      awaited.set(source);
      add(source, CONTROL, to);
    }
  }

  /** The main graph writes {@code node} or {@code node:2}. */
  private boolean resolveByIndex(int start, int end, References to) {
    int digits = end;
    while (digits > start && end - digits < LONGEST_INDEX && isDigit(bytes[digits - 1])) {
      digits--;
    }
    boolean indexed = digits < end && digits - 1 > start && bytes[digits - 1] == ':';
    int source = sourceNamed(start, indexed ? digits - 1 : end);
    return source != MISSING && addOutput(source, indexed ? number(digits, end) : 0, to);
  }

  /** A function writes {@code argument}, {@code node:list:2}, or {@code node:list} for all. */
  private boolean resolveByName(int start, int end, References to) {
    int colon = colonFrom(start, end);
    int source = sourceNamed(start, colon);
    if (source < MISSING) {
      add(source, 0, to);
      return true;
    }
    if (source == MISSING || colon == end) {
      return false;
    }
    Signature signature = templates.get(source).signature();
    if (!signature.hasKnownOutputs()) {
      String reference = new Wire(bytes, start, end).text();
      Output output =
          namedOutputs.computeIfAbsent(
              reference, unused -> new Output(source, outputCounts[source]));
      return addOutput(source, output.index, to);
    }
    int second = colonFrom(colon + 1, end);
    int position = outputNamed(signature, new Wire(bytes, colon + 1, second).text());
    if (position < 0) {
      return false;
    }
    int first = signature.outputStart(position);
    int count = signature.outputStart(position + 1) - first;
    if (second < end) {
      int index = number(second + 1, end);
      return index >= 0 && index < count && addOutput(source, first + index, to);
    }
    for (int i = 0; i < count; i++) {
      addOutput(source, first + i, to);
    }
    return true;
  }

  private static int outputNamed(Signature signature, String name) {
    OpDef definition = signature.definition().orElseThrow();
    for (int position = 0; position < definition.getOutputArgCount(); position++) {
      if (definition.getOutputArg(position).getName().equals(name)) {
        return position;
      }
    }
    return -1;
  }

  private boolean addOutput(int source, int output, References to) {
    if (output >= outputCounts[source]) {
      if (templates.get(source).signature().hasKnownOutputs()) {
        return false;
      }
      outputCounts[source] = output + 1;
    }
    add(source, output, to);
    return true;
  }

  private void add(int source, int output, References to) {
    if (source >= 0) {
      consumed.set(source);
    }
    to.sources.add(source);
    to.outputs.add(output);
  }

  private int colonFrom(int start, int end) {
    int at = start;
    while (at < end && bytes[at] != ':') {
      at++;
    }
    return at;
  }

  /** Returns the decimal number in the range, or -1 if there is none. */
  private int number(int start, int end) {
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
}
