package dev.settle.planning.profile;

import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.algo.TopologicalOrder;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;

/** The ops that a profile is matched to: a model's nodes, once for each call that leads to them. */
public final class ModelOps {
  /** Stands for no op and for no scope. */
  public static final int NONE = -1;

  /**
   * A node in one scope.
   *
   * @param name the path of its scope, and then its own name
   * @param repeats how often it runs in a step, going by the model
   * @param weight its time for one run, going by shapes, and 0 if it only hands a buffer on
   * @param isOpaque whether shapes say nothing of its time
   * @param inputs its data inputs in order, followed through plain calls; they form no cycle
   */
  public record ModelOp(
      String name,
      Node node,
      int scope,
      boolean isInStep,
      double repeats,
      double weight,
      boolean isOpaque,
      List<Input> inputs) {}

  /** An output of the op with that number. */
  public record Input(int op, int port) {}

  /**
   * The main graph, or a function as one op runs it.
   *
   * @param path what stands before the names of its nodes, such as {@code loop/body/}
   * @param caller the op that runs it, or {@link #NONE}
   * @param isCompiled whether XLA compiles it
   */
  public record Scope(String path, Body body, int caller, boolean isCompiled) {}

  private final List<ModelOp> ops;
  private final List<Scope> scopes;
  private final Map<String, Integer> byName = new HashMap<>();
  private final Map<Integer, List<Integer>> callees = new HashMap<>();
  private final List<MutableIntList> members = new ArrayList<>();

  /** Takes ops and scopes, numbered by position. A scope comes after that of its caller. */
  public ModelOps(List<ModelOp> ops, List<Scope> scopes) {
    this.ops = List.copyOf(ops);
    this.scopes = List.copyOf(scopes);
    for (int scope = 0; scope < scopes.size(); scope++) {
      callees.computeIfAbsent(scopes.get(scope).caller(), unused -> new ArrayList<>()).add(scope);
      members.add(IntLists.mutable.empty());
    }
    for (int op = 0; op < ops.size(); op++) {
      byName.putIfAbsent(ops.get(op).name(), op);
      members.get(ops.get(op).scope()).add(op);
    }
  }

  int size() {
    return ops.size();
  }

  ModelOp op(int op) {
    return ops.get(op);
  }

  String type(int op) {
    return ops.get(op).node().type();
  }

  List<Scope> scopes() {
    return scopes;
  }

  /** Returns the op of that full name, or {@link #NONE}. */
  int named(String name) {
    return byName.getOrDefault(name, NONE);
  }

  /** Returns the scopes that an op runs. */
  List<Integer> callees(int op) {
    return callees.getOrDefault(op, List.of());
  }

  /** Returns the scope that holds the caller of another, or {@link #NONE}. */
  int parent(int scope) {
    int caller = scopes.get(scope).caller();
    return caller == NONE ? NONE : ops.get(caller).scope();
  }

  /** Returns the ops of a scope, and those of all that it calls. */
  IntList within(int scope) {
    MutableIntList found = IntLists.mutable.ofAll(members.get(scope));
    for (int next = 0; next < found.size(); next++) {
      callees(found.get(next)).forEach(callee -> found.addAll(members.get(callee)));
    }
    return found;
  }

  /** Returns the ops, each after its inputs. */
  int[] inputsFirst() {
    EdgeList readers = new EdgeList(ops.size());
    for (int op = 0; op < ops.size(); op++) {
      for (Input input : ops.get(op).inputs()) {
        readers.add(input.op(), op);
      }
    }
    return TopologicalOrder.of(readers.toGraph());
  }
}
