package dev.settle.placer.types;

import dev.settle.placer.kernels.NodeKind;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.tensorflow.registry.OpRegistry.Category;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.DataType;

/** Finds the vertices that handle a variant which cannot leave the host, such as a dataset. */
public final class HostOnlyData {
  private static final Set<String> LIST_OPS =
      Set.of(
          "EmptyTensorList",
          "TensorListReserve",
          "TensorListFromTensor",
          "TensorListSplit",
          "TensorListScatter",
          "TensorListScatterV2",
          "TensorListScatterIntoExistingList",
          "TensorListPushBack",
          "TensorListPushBackBatch",
          "TensorListPopBack",
          "TensorListStack",
          "TensorListConcat",
          "TensorListConcatV2",
          "TensorListConcatLists",
          "TensorListGetItem",
          "TensorListSetItem",
          "TensorListGather");

  private final WorkGraph graph;
  private final TypeInference types;

  /**
   * The element type of the list that each vertex handles, DT_INVALID if there is none, and null if
   * that is not yet known. TensorFlow searches afresh from each node, which is quadratic.
   */
  private final @Nullable DataType[] elements;

  private HostOnlyData(WorkGraph graph, boolean infer) {
    this.graph = graph;
    this.types = new TypeInference(graph);
    this.elements = new DataType[graph.size()];
    if (infer) {
      types.propagate();
    }
  }

  /** Returns those vertices. {@code infer} says whether type inference runs first. */
  public static List<Vertex> find(WorkGraph graph, boolean infer) {
    List<Vertex> takers = graph.select(kind -> kind.inputs().contains(DataType.DT_VARIANT));
    if (!takers.isEmpty()) {
      HostOnlyData search = new HostOnlyData(graph, infer);
      takers.removeIf(one -> !search.forwardsHostOnlyType(one) && !search.handlesHostOnlyList(one));
    }
    return takers;
  }

  private boolean forwardsHostOnlyType(Vertex vertex) {
    NodeKind kind = vertex.kind;
    boolean forwards =
        kind.has(Category.IDENTITY)
            || kind.has(Category.CONTROL_FLOW)
            || kind.has(Category.RETVAL)
            || kind.has(Category.CALL)
            || kind.origin() == NodeKind.Origin.LIBRARY;
    for (int edge = graph.firstIn(vertex.id);
        forwards && edge != WorkGraph.END;
        edge = graph.nextIn(edge)) {
      if (types.hasHostOnlyOutput(graph.source(edge))) {
        return true;
      }
    }
    return false;
  }

  private boolean handlesHostOnlyList(Vertex vertex) {
    DataType element = search(vertex.id);
    return element == DataType.DT_STRING || element == DataType.DT_RESOURCE;
  }

  /** Searches depth first, back along variant edges and later inputs first, for a list op. */
  private DataType search(int start) {
    IntArrayList stack = IntArrayList.newListWith(start);
    Map<Integer, Integer> reachedFrom = new HashMap<>(Map.of(start, start));
    Set<Integer> visited = new HashSet<>();
    while (!stack.isEmpty()) {
      int id = stack.removeAtIndex(stack.size() - 1);
      if (!visited.add(id) || elements[id] == DataType.DT_INVALID) {
        continue;
      }
      DataType element =
          Objects.requireNonNullElse(elements[id], ownElement(graph.vertex(id).kind));
      if (element != DataType.DT_INVALID) {
        for (int on = id; on != start; on = reachedFrom.getOrDefault(on, start)) {
          elements[on] = element;
        }
        elements[start] = element;
        return element;
      }
      for (int edge = graph.firstIn(id); edge != WorkGraph.END; edge = graph.nextIn(edge)) {
        if (graph.tensor(edge).type() == DataType.DT_VARIANT
            && !visited.contains(graph.source(edge))) {
          stack.add(graph.source(edge));
          reachedFrom.put(graph.source(edge), id);
        }
      }
    }
    visited.forEach(id -> elements[id] = DataType.DT_INVALID);
    return DataType.DT_INVALID;
  }

  /** A list of variants is a list of lists, whose innermost elements are found further back. */
  private static DataType ownElement(NodeKind kind) {
    DataType element =
        LIST_OPS.contains(kind.type())
            ? kind.attribute("element_dtype").getType()
            : DataType.DT_INVALID;
    return element == DataType.DT_VARIANT ? DataType.DT_INVALID : element;
  }
}
