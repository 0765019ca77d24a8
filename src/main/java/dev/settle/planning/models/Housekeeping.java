package dev.settle.planning.models;

import dev.settle.graph.algo.DepthFirst;
import dev.settle.graph.algo.EdgeList;
import dev.settle.tensorflow.MetaGraph;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.TensorName;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the nodes of a main graph that only save, restore or initialise, and so run in no step. */
final class Housekeeping {
  private static final Set<String> OPS =
      Set.of(
          "Save",
          "SaveV2",
          "SaveSlices",
          "Restore",
          "RestoreV2",
          "RestoreSlice",
          "MergeV2Checkpoints",
          "InitializeTableV2",
          "InitializeTableFromTextFileV2");

  /** What a saver or an initialiser ends in. Any other op that waits for one does real work. */
  private static final Set<String> ENDS =
      Set.of(
          "NoOp",
          "Identity",
          "Assign",
          "AssignVariableOp",
          "VarIsInitializedOp",
          "LookupTableImportV2");

  private Housekeeping() {}

  /**
   * Returns the main graph's other nodes. Housekeeping is what waits for a checkpoint op or an
   * initialiser, and what only those need.
   */
  static List<Node> allBut(Model model) {
    List<Node> nodes = model.main().nodes();
    Set<String> named =
        model.metaGraph().stream()
            .flatMap(Housekeeping::namedBy)
            .map(TensorName::node)
            .collect(Collectors.toSet());
    int[] seeds =
        nodes.stream()
            .filter(
                node ->
                    OPS.contains(node.type()) || named.contains(node.name()) || isInitialiser(node))
            .mapToInt(Node::index)
            .toArray();
    if (seeds.length == 0) {
      return nodes;
    }
    EdgeList readers = new EdgeList(nodes.size());
    EdgeList producers = new EdgeList(nodes.size());
    for (Node node : nodes) {
      for (int operand = 0; operand < node.op().operandCount(); operand++) {
        node.source(operand)
            .ifPresent(
                source -> {
                  readers.add(source.index(), node.index());
                  producers.add(node.index(), source.index());
                });
      }
    }
    DepthFirst waits = new DepthFirst(readers.toGraph(), seeds);
    int[] ends =
        nodes.stream()
            .filter(node -> node.consumers().isEmpty())
            .filter(node -> !waits.reaches(node.index()) || !canEnd(node, named))
            .mapToInt(Node::index)
            .toArray();
    DepthFirst needed = new DepthFirst(producers.toGraph(), ends);
    return nodes.stream().filter(node -> needed.reaches(node.index())).toList();
  }

  private static boolean canEnd(Node node, Set<String> named) {
    return ENDS.contains(node.type()) || OPS.contains(node.type()) || named.contains(node.name());
  }

  private static Stream<TensorName> namedBy(MetaGraph graph) {
    return Stream.concat(
        graph.initOp().stream(),
        graph.saver().stream().flatMap(saver -> Stream.of(saver.save(), saver.restore())));
  }

  /** TensorFlow names a variable's initialiser, and its test for one, after the variable. */
  private static boolean isInitialiser(Node node) {
    String suffix =
        switch (node.type()) {
          case "Assign", "AssignVariableOp" -> "/Assign";
          case "VarIsInitializedOp" -> "/IsInitialized/VarIsInitializedOp";
          default -> "";
        };
    return !suffix.isEmpty()
        && node.inputCount() > 0
        && node.source(0).filter(source -> node.name().equals(source.name() + suffix)).isPresent()
        && node.consumers().stream().allMatch(use -> Node.of(use.user()).type().equals("NoOp"));
  }
}
