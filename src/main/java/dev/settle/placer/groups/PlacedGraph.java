package dev.settle.placer.groups;

import dev.settle.placer.kernels.Devices;
import dev.settle.placer.workgraph.WorkGraph;

/** One invocation of a body, placed: the graph as TensorFlow sees it, its groups and devices. */
public record PlacedGraph(
    Invocation invocation,
    WorkGraph graph,
    Devices devices,
    Groups groups,
    Assignment assignment) {}
