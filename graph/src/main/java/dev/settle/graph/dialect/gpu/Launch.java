package dev.settle.graph.dialect.gpu;

import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.dialect.ods.OdsDialect;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The parts of a well-formed {@code gpu.launch} or {@code gpu.launch_func}. Both take the tokens
 * that they wait for, then three sizes for each {@link Level}, then the rest.
 */
record Launch(Op op) {
  /** How many dimensions each level has: x, y and z. */
  static final int RANK = 3;

  /** What a launch runs many of, in the order of its operands. */
  enum Level {
    BLOCKS("gridSize", 0, 6),
    THREADS("blockSize", 3, 9),
    CLUSTERS("clusterSize", 12, 15);

    /** The start of the names of the operands that say how many there are. */
    private final String operands;

    /** The position of the id in x among the arguments of a launch's body. */
    final int firstId;

    /** Likewise of the size in x. */
    final int firstSize;

    Level(String operands, int firstId, int firstSize) {
      this.operands = operands;
      this.firstId = firstId;
      this.firstSize = firstSize;
    }

    String keyword() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  List<Use> dependencies() {
    return group("asyncDependencies");
  }

  /** Returns the levels whose sizes the op gives. */
  List<Level> levels() {
    return Arrays.stream(Level.values()).filter(level -> !sizes(level).isEmpty()).toList();
  }

  /** Returns the sizes in x, y and z, or none for clusters that are not used. */
  List<Use> sizes(Level level) {
    return Stream.of("X", "Y", "Z").flatMap(axis -> group(level.operands + axis).stream()).toList();
  }

  List<Use> sharedMemorySize() {
    return group("dynamicSharedMemorySize");
  }

  List<Use> kernelArguments() {
    return group("kernelOperands");
  }

  /** Returns the arguments of the body that are ids and sizes. Its buffers follow them. */
  int configurationArguments() {
    return 2 * RANK * levels().size();
  }

  private List<Use> group(String name) {
    return OdsDialect.definitionOf(op).inputs(op, name);
  }
}
