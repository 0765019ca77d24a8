package dev.settle.placer.check;

import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.PlacedNode;
import dev.settle.tensorflow.CallKind;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.OpRegistry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * One search from a handle back to the nodes that make it. It matches each return with its call, by
 * tabulation: a result of a placed function is traced once, and the arguments that it comes from
 * are passed to each call that asks for it.
 */
final class HandleTrace {
  /** What is traced: a result of a placed function, or the handle that the search started at. */
  private static final class Goal {
    final List<Site> sites = new ArrayList<>();
    final List<Handle> arguments = new ArrayList<>();
  }

  /** A call, and the goal for whose sake its result is traced. */
  private record Site(Goal goal, PlacedNode call) {}

  private record Item(Goal goal, Handle handle) {}

  /** A value in one placement, whichever calls lead there. */
  private record Place(String path, Value value) {
    static Place of(Handle handle) {
      return new Place(handle.body().firstPath(), handle.value());
    }
  }

  private record Visit(Goal goal, Place place) {}

  private final Function<PlacedBody, List<PlacedNode>> callers;
  private final Goal start = new Goal();
  private final Map<Place, Goal> goals = new HashMap<>();
  private final Set<Visit> visited = new HashSet<>();
  private final Deque<Item> waiting = new ArrayDeque<>();
  private final Map<Place, PlacedNode> makers = new LinkedHashMap<>();

  /** Takes a function that gives all the calls that share a placement. */
  HandleTrace(Function<PlacedBody, List<PlacedNode>> callers) {
    this.callers = callers;
  }

  List<PlacedNode> makersOf(Handle handle) {
    add(start, handle);
    while (!waiting.isEmpty()) {
      Item item = waiting.remove();
      if (item.handle.value() instanceof Value.Argument) {
        leave(item.goal, item.handle);
      } else {
        item.handle.value().definingOp().flatMap(Node::find).ifPresent(node -> pass(item, node));
      }
    }
    return List.copyOf(makers.values());
  }

  private void add(Goal goal, Handle handle) {
    if (handle.value().isResource() && visited.add(new Visit(goal, Place.of(handle)))) {
      waiting.add(new Item(goal, handle));
    }
  }

  private void leave(Goal goal, Handle argument) {
    if (goal.equals(start)) {
      callers.apply(argument.body()).forEach(call -> returnTo(new Site(start, call), argument));
    } else {
      goal.arguments.add(argument);
      goal.sites.forEach(site -> returnTo(site, argument));
    }
  }

  private void returnTo(Site site, Handle argument) {
    Node call = site.call.node();
    int arguments = argument.body().body().function().arguments().size();
    int input = call.inputCount() - arguments + argument.value().index();
    if (input >= 0) {
      add(site.goal, new Handle(site.call.body(), call.op().operand(input)));
      // A later round of a loop gets what an earlier one gave.
      if (CallKind.of(call) == CallKind.WHILE && input < call.outputCount()) {
        add(site.goal, new Handle(site.call.body(), call.op().result(input)));
      }
    }
  }

  private void pass(Item item, Node node) {
    PlacedBody body = item.handle.body();
    int output = item.handle.value().index();
    boolean isLoop = CallKind.of(node) == CallKind.WHILE;
    if ((isLoop || node.op().has(Trait.IDENTITY)) && output < node.inputCount()) {
      add(item.goal, new Handle(body, node.op().operand(output)));
    } else if (OpRegistry.standard().has(node.type(), OpRegistry.Category.CONTROL_FLOW)) {
      node.op().operands().forEach(operand -> add(item.goal, new Handle(body, operand)));
    } else if (node.inputCount() == 0 && makesResource(node)) {
      makers.putIfAbsent(Place.of(item.handle), new PlacedNode(body, node));
    }
    for (PlacedBody callee : body.calls(node)) {
      if (output < callee.body().results().size()) {
        Handle result = new Handle(callee, callee.body().results().get(output));
        enter(new Site(item.goal, new PlacedNode(body, node)), result);
      }
    }
  }

  private void enter(Site site, Handle result) {
    Goal goal = goals.computeIfAbsent(Place.of(result), unused -> new Goal());
    goal.sites.add(site);
    goal.arguments.forEach(argument -> returnTo(site, argument));
    add(goal, result);
  }

  /** A handle that is fed in may point to any device. */
  private static boolean makesResource(Node node) {
    return CallKind.of(node) == CallKind.NONE && !node.type().startsWith("Placeholder");
  }
}
