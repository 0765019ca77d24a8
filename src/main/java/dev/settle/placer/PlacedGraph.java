package dev.settle.placer;

import dev.settle.placer.Invocation.Mode;

/** One invocation of a body, placed: the graph as TensorFlow sees it, its groups and devices. */
record PlacedGraph(
    Invocation invocation, WorkGraph graph, Devices devices, Groups groups, Assignment assignment) {

  /** Takes TensorFlow's steps in its order, so that the first error found is the one it gives. */
  static PlacedGraph place(Session session, Invocation invocation, Findings findings) {
    WorkGraph graph = GraphImport.read(session, invocation.body(), findings);
    Colocation colocation;
    if (invocation.mode() == Mode.PLACED) {
      InPlaceRewrites rewrites = new InPlaceRewrites(graph, session.kinds);
      rewrites.rewriteAccumulations();
      Lowering.run(session, graph, findings);
      rewrites.rewriteConcatenations();
      DeepCalls deepCalls = DeepCalls.isolate(session, graph);
      invocation.pin(graph, session.devices);
      colocation = new Colocation(session, graph, invocation, findings);
      colocation.checkVertices();
      colocation.tie(deepCalls, true);
    } else {
      colocation = new Colocation(session, graph, invocation, findings);
      if (invocation.mode() == Mode.ONE_DEVICE) {
        colocation.checkVertices();
      }
    }
    Assignment assignment = new Assignment(graph, colocation.groups, session.devices, invocation);
    PlacedGraph placed =
        new PlacedGraph(invocation, graph, session.devices, colocation.groups, assignment);
    if (invocation.mode() != Mode.COMPILED) {
      new RequestReport(placed, findings).write();
    }
    return placed;
  }
}
