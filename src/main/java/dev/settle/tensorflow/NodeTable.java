package dev.settle.tensorflow;

import dev.settle.graph.concurrent.SideTask;
import dev.settle.tensorflow.wire.NameTable;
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
  static final int MISSING = NameTable.MISSING;

  /** The output of a control reference. */
  static final int CONTROL = -1;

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

  final NameTable names;
  final List<Template> templates;
  final BitSet consumed = new BitSet();
  final BitSet awaited = new BitSet();
  final References inputs;

  /** Where the {@link #inputs} of each node end. */
  final int[] inputEnds;

  private final byte[] bytes;
  private final boolean isFunction;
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
    int nodesField = NameTable.nodesField(isFunction);
    int count = body.count(nodesField);
    SideTask<NameTable> naming =
        SideTask.start(count, () -> new NameTable(body, isFunction, arguments, count));
    templates = new ArrayList<>(count);
    outputCounts = new int[count];
    Wire.Cursor node = body.fields();
    for (Wire.Cursor field = body.fields(); field.next(); ) {
      if (field.number() == nodesField) {
        node.enter(field);
        Template template = factory.read(node);
        outputCounts[templates.size()] = template.resultTypes().size();
        templates.add(template);
      }
    }
    names = naming.join();
    inputs = new References(names.inputCount());
    inputEnds = new int[count];
    resolveInputs();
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

  /** In a function, one written input may stand for several resolved ones. */
  private void resolveInputs() {
    int input = 0;
    for (int node = 0; node < inputEnds.length; node++) {
      for (; input < names.inputEnd(node); input++) {
        resolve(names.source(input), names.textStart(input), names.textEnd(input), inputs);
      }
      inputEnds[node] = inputs.size();
    }
  }

  /** Appends a wait for the node of that name. */
  void await(Wire name, References to) {
    await(names.sourceNamed(name.start, name.end), name.start, name.end, to);
  }

  /** Appends what the text of an input refers to. */
  void resolve(Wire reference, References to) {
    resolve(names.sourceOf(reference.start, reference.end), reference.start, reference.end, to);
  }

  private void resolve(int source, int start, int end, References to) {
    if (names.isControl(start, end)) {
      await(source, start + 1, end, to);
      return;
    }
    boolean exists =
        isFunction ? resolveByName(source, start, end, to) : resolveByIndex(source, start, end, to);
    if (!exists) {
      to.addMissing(new Wire(bytes, start, end).text(), 0);
    }
  }

  private void await(int source, int start, int end, References to) {
    if (source == MISSING) {
      to.addMissing(new Wire(bytes, start, end).text(), CONTROL);
    } else if (source >= 0) {
      // An argument has arrived before any node starts, so there is nothing to wait for there.
      awaited.set(source);
      add(source, CONTROL, to);
    }
  }

  /** The main graph writes {@code node} or {@code node:2}. */
  private boolean resolveByIndex(int source, int start, int end, References to) {
    int colon = names.nameEnd(start, end);
    return source != MISSING
        && addOutput(source, colon < end ? names.number(colon + 1, end) : 0, to);
  }

  /** A function writes {@code argument}, {@code node:list:2}, or {@code node:list} for all. */
  private boolean resolveByName(int source, int start, int end, References to) {
    int colon = names.nameEnd(start, end);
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
    int second = names.colonFrom(colon + 1, end);
    int position = outputNamed(signature, new Wire(bytes, colon + 1, second).text());
    if (position < 0) {
      return false;
    }
    int first = signature.outputStart(position);
    int count = signature.outputStart(position + 1) - first;
    if (second < end) {
      int index = names.number(second + 1, end);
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
}
